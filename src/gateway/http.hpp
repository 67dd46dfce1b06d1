#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Requests and responses, apart from the library that reads and writes them.
namespace hone::gateway {

// It lasts until its endpoint returns, which may be before the endpoint responds.
struct Request {
  std::string_view method;
  std::string_view path;  // Without the query.
  std::vector<std::pair<std::string_view, std::string_view>> headers;
  std::string_view body;

  // Whatever its case. Empty if there is none.
  std::string_view header(std::string_view name) const;
};

struct Response {
  unsigned status = 200;
  std::string body;
  std::string_view type = "application/json";
  std::string headers;  // Further lines, each ended by CRLF.
  // If given, the response stays open, and this is added to it at each HttpServer::announce.
  std::optional<std::string> announcement;
};

// To be called once, now or later.
using Respond = std::function<void(Response)>;
using Endpoint = std::function<void(const Request&, Respond)>;

// As {"error": message}.
Response error_response(unsigned status, std::string_view message, std::string headers = {});

// For Response::headers.
inline constexpr const char* retry_soon = "Retry-After: 1\r\n";
inline constexpr const char* ask_for_token = "WWW-Authenticate: Bearer realm=\"hone\"\r\n";

}  // namespace hone::gateway
