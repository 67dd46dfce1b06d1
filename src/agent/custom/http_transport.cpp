#include "agent/custom/transport.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/multipart.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

// A string that is all one of these stands for the value itself, rather than for its text.
bool is_structure(std::string_view text) {
  return is_one_of(text, {"${messages}", "${session_input}", "${kwargs}"});
}

Json expanded(Json value, const Templates& templates) {
  if (value.is_string()) {
    const std::string text = value;
    return is_structure(text) ? parse_ordered_json(templates.expand(text)) : Json(templates.expand(text));
  }
  if (value.is_structured()) {
    for (Json& part : value) part = expanded(std::move(part), templates);
  }
  return value;
}

class HttpTransport : public Transport {
 public:
  explicit HttpTransport(CustomSettings custom) : custom_(std::move(custom)) {}

  std::optional<std::string> exchange(const Exchange& exchange) const override {
    HttpRequest request = request_for(exchange);
    request.method = "POST";
    request.body = custom_.request_body.empty()
                       ? exchange.templates.values.at("session_input")
                       : wire_text(expanded(parse_ordered_json(custom_.request_body), exchange.templates));
    if (std::ranges::none_of(request.headers,
                             [](auto& header) { return equal_ignoring_case(header.name, "content-type"); }))
      request.headers.push_back({"Content-Type", "application/json"});
    if (!custom_.uploads.empty() && !attach_files(request, exchange)) return std::nullopt;
    try {
      HttpResponse response = HttpClient().send(request);
      if (response.status / 100 == 2) return std::move(response.body);
      exchange.recorder.fail(
          static_cast<uint64_t>(response.status),
          formatted("{} answered {}: {}", request.url.shown(), response.status, response.body));
    } catch (const Error& error) {
      if (has_passed(exchange.deadline)) exchange.time_out();
      exchange.recorder.end(Ending::failed, formatted("gave no answer: {}", error.what()), error.hint());
    }
    return std::nullopt;
  }

  // Only from the engine's own server: it must not aim hone at whatever else this machine can reach.
  std::optional<std::string> fetch(const Exchange& exchange, const std::string& address) const override try {
    HttpRequest request = request_for(exchange);
    const Url url = resolve_url(request.url, address);
    if (url.origin != std::exchange(request.url, url).origin) return std::nullopt;
    HttpResponse response = HttpClient().send(request);
    return response.is_ok() ? std::optional(std::move(response.body)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }

 private:
  HttpRequest request_for(const Exchange& exchange) const {
    // libcurl may give up a moment early, which would not look like a timeout.
    constexpr std::chrono::milliseconds margin{10};
    HttpRequest request{.url = parse_url(exchange.templates.expand(custom_.url)),
                        .most_bytes = largest_custom_reply,
                        .timeout = time_until(exchange.deadline) + margin};
    for (const auto& [name, value] : custom_.headers)
      request.headers.push_back({name, exchange.templates.expand(value)});
    return request;
  }

  bool attach_files(HttpRequest& request, const Exchange& exchange) const {
    Tree files;
    for (const CustomSettings::Upload& upload : custom_.uploads) {
      const Path path = exchange.in_workspace(exchange.templates.expand(upload.path));
      const std::string name = path.lexically_relative(exchange.sandbox.workspace());
      std::optional<sandbox::File> file = exchange.sandbox.get(path, largest_custom_reply);
      if (file && file->content) {
        files.push_back({name, std::move(*file->content)});
      } else if (file || upload.is_required) {
        exchange.recorder.end(
            Ending::failed, formatted("cannot be sent `{}`", shortened(name)),
            formatted("it must be a file in the workspace, of at most {}; or set `required: false`",
                      size_text(largest_custom_reply)));
        return false;
      }
    }
    const std::string payload = std::move(request.body);
    std::vector<FormPart> parts = {{.name = "payload", .content = payload, .type = "application/json"}};
    for (const TreeFile& file : files) parts.push_back({"files", file.path, file.content});
    set_form(request, parts);
    return true;
  }

  CustomSettings custom_;
};

}  // namespace

std::unique_ptr<Transport> http_transport(const CustomSettings& custom) {
  return std::make_unique<HttpTransport>(custom);
}

}  // namespace hone::agent
