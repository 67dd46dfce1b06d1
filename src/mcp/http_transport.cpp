
#include "mcp/protocol.hpp"
#include "mcp/transport.hpp"
#include "support/event_stream.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::mcp {
namespace {

constexpr std::string_view session_header = "Mcp-Session-Id";
constexpr std::chrono::seconds farewell_time{1};

Error refusal(long status) {
  const std::string message = formatted("it answered with HTTP status {}", status);
  if (status == 401 || status == 403)
    return {ErrorCode::unreachable, message, "check the credentials among its `headers`"};
  return {ErrorCode::unreachable, message,
          "check that the address is its Streamable HTTP endpoint, which often ends in /mcp"};
}

class HttpTransport : public Transport {
 public:
  HttpTransport(Url url, std::vector<HttpHeader> headers)
      : url_(std::move(url)), headers_(std::move(headers)) {}

  ~HttpTransport() override {
    try {
      if (!session_.empty()) client_.send(request_for("DELETE", {}, deadline_in(farewell_time)));
    } catch (...) {  // NOLINT(bugprone-empty-catch): the session then expires by itself.
    }
  }

  bool is_http() const override { return true; }

  Json exchange(const Outgoing& outgoing, Deadline deadline) override {
    Json response;
    EventReader events(most_message_bytes, [&](std::string_view /*name*/, std::string_view data) {
      Json message = parse_ordered_json(data);
      if (is_response_to(message, outgoing)) {
        response = std::move(message);
      } else if (std::optional<std::string> ours = response_to(message)) {
        // On a connection of its own, as this one is in use.
        HttpClient().send(
            request_for("POST", {.message = std::move(*ours), .headers = outgoing.headers}, deadline));
      }
    });
    transfer(request_for("POST", outgoing, deadline), outgoing, events, response);
    while (response.is_null() && !outgoing.id.empty()) {
      // Revision 2025-11-25 lets a server close a stream early, for the client to take it up again.
      if (events.last_id().empty()) throw Error(ErrorCode::unreachable, "it sent no response");
      sleep_until(std::min(deadline, deadline_in(events.retry())));
      HttpRequest request = request_for("GET", {.headers = outgoing.headers}, deadline);
      request.headers.push_back({"Last-Event-ID", events.last_id()});
      transfer(std::move(request), outgoing, events, response);
    }
    return response;
  }

 private:
  HttpRequest request_for(std::string method, const Outgoing& outgoing, Deadline deadline) const {
    HttpRequest request{.url = url_,
                        .most_bytes = most_message_bytes,
                        .timeout = time_until(deadline),
                        .method = std::move(method),
                        .headers = headers_,
                        .body = outgoing.message};
    request.headers.push_back({"Content-Type", "application/json"});
    request.headers.push_back({"Accept", "application/json, text/event-stream"});
    request.headers.insert(request.headers.end(), outgoing.headers.begin(), outgoing.headers.end());
    if (!session_.empty()) request.headers.push_back({std::string(session_header), session_});
    return request;
  }

  // Sets `response` from a body of JSON. That of a stream is set by the listener of `events`.
  void transfer(HttpRequest request, const Outgoing& outgoing, EventReader& events, Json& response) {
    std::string body;
    request.on_body = [&](const HttpResponse& head, std::string_view bytes) {
      if (session_.empty()) session_ = head.header(session_header);
      if (head.header("Content-Type").starts_with("text/event-stream")) {
        events.feed(bytes);
      } else {
        body += bytes;
      }
      return response.is_null();
    };
    const HttpResponse answer = client_.send(request);
    if (answer.status == 404 && request.method == "POST" && !std::exchange(session_, "").empty())
      throw SessionEnded();
    if (answer.status == 401 || answer.status == 403) throw refusal(answer.status);
    Json message = parse_ordered_json(body + answer.body);
    if (view_at(message, "jsonrpc") == "2.0" && is_response_to(message, outgoing)) {
      response = std::move(message);
    } else if (answer.status / 100 != 2) {
      throw refusal(answer.status);
    }
  }

  Url url_;
  std::vector<HttpHeader> headers_;
  HttpClient client_;
  std::string session_;
};

}  // namespace

std::unique_ptr<Transport> http_transport(Url url, std::vector<HttpHeader> headers) {
  return std::make_unique<HttpTransport>(std::move(url), std::move(headers));
}

}  // namespace hone::mcp
