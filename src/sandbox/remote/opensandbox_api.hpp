#pragma once

#include "sandbox/sandbox.hpp"
#include "support/http.hpp"
#include "support/json.hpp"

namespace hone::sandbox {

// Where one of OpenSandbox's two services is: the lifecycle server, or the execd of a sandbox.
struct ServiceAddress {
  Url url;
  std::vector<HttpHeader> headers;
  std::chrono::milliseconds timeout{0};
};

// For one thread. Its calls throw an Error for any status but 2xx, after a few tries if that is safe.
class OpenSandboxApi {
 public:
  explicit OpenSandboxApi(ServiceAddress address) : address_(std::move(address)) {}

  const ServiceAddress& address() const { return address_; }

  HttpRequest request(std::string method, std::string_view path, std::string query = {}) const;
  HttpRequest post_request(std::string_view path, const Json& body) const;

  std::string send(const HttpRequest& request);
  nlohmann::json ask(const HttpRequest& request);

 private:
  ServiceAddress address_;
  HttpClient client_;
};

}  // namespace hone::sandbox
