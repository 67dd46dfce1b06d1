#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "support/url.hpp"

namespace hone {

struct HttpRequest {
  Url url;
  size_t most_bytes = 0;
  std::chrono::milliseconds timeout = std::chrono::minutes(5);
  std::function<void(size_t received)> progress;
};

struct HttpResponse {
  long status = 0;
  std::string body;

  bool is_ok() const { return status == 200; }
};

// Keeps connections open between requests. It follows redirects, but never from https to http, and sends
// credentials to the first host only.
class HttpClient {
 public:
  HttpClient();

  // Throws an Error if there is no whole answer within the limits, and Interrupted.
  HttpResponse get(const HttpRequest& request);

 private:
  std::shared_ptr<void> handle_;
};

}  // namespace hone
