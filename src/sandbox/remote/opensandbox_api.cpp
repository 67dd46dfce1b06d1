#include "sandbox/remote/opensandbox_api.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::sandbox {
namespace {

constexpr size_t largest_response = size_t{16} << 20U;
constexpr int most_attempts = 4;
constexpr std::chrono::milliseconds first_pause{250};

bool is_repeatable(const HttpRequest& request) {
  return request.method == "GET";
}

// These two statuses say that nothing was done.
bool is_worth_repeating(const HttpRequest& request, long status) {
  return status == 429 || status == 503 || (status >= 500 && is_repeatable(request));
}

Error refusal(const HttpRequest& request, const HttpResponse& response) {
  const std::string message = text_at(parse_json(response.body), "message");
  const bool is_unwelcome = response.status == 401 || response.status == 403;
  return {ErrorCode::unreachable,
          formatted("OpenSandbox answered {} to {} {}: {}", response.status, request.method,
                    request.url.shown(), shortened(message.empty() ? response.body : message, 200)),
          is_unwelcome ? "check OPENSANDBOX_API_KEY" : "see the log of the OpenSandbox server"};
}

}  // namespace

HttpRequest OpenSandboxApi::request(std::string method, std::string_view path, std::string query) const {
  HttpRequest request{.url = address_.url,
                      .most_bytes = largest_response,
                      .timeout = address_.timeout,
                      .method = std::move(method),
                      .headers = address_.headers};
  if (request.url.path.ends_with('/')) request.url.path.pop_back();
  request.url.path += path;
  request.url.query = std::move(query);
  return request;
}

HttpRequest OpenSandboxApi::post_request(std::string_view path, const Json& body) const {
  HttpRequest post = request("POST", path);
  post.headers.push_back({"Content-Type", "application/json"});
  post.body = wire_text(body);
  return post;
}

std::string OpenSandboxApi::send(const HttpRequest& request) {
  for (int attempt = 1;; ++attempt) {
    const bool is_last = attempt == most_attempts;
    try {
      HttpResponse response = client_.send(request);
      if (response.status / 100 == 2) return std::move(response.body);
      if (is_last || !is_worth_repeating(request, response.status)) throw refusal(request, response);
    } catch (const HttpError&) {
      if (is_last || !is_repeatable(request)) throw;
    }
    sleep_until(deadline_in(first_pause * attempt * attempt));
  }
}

nlohmann::json OpenSandboxApi::ask(const HttpRequest& request) {
  return parse_json(send(request));
}

}  // namespace hone::sandbox
