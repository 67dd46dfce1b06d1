#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/url.hpp"

namespace hone {

struct HttpHeader {
  std::string name;
  std::string value;
};

struct HttpResponse {
  long status = 0;
  std::vector<HttpHeader> headers;
  std::string body;

  bool is_ok() const { return status == 200; }
  // Whatever its case. Empty if there is none.
  std::string_view header(std::string_view name) const;
};

struct HttpRequest {
  Url url;
  size_t most_bytes = 0;
  std::chrono::milliseconds timeout = std::chrono::minutes(5);
  std::function<void(size_t received)> progress;

  std::string method = "GET";
  std::vector<HttpHeader> headers;
  std::string body;
  // If given, it gets the body of a 2xx response as that arrives, and the response keeps none. It may throw,
  // or return false to hang up.
  std::function<bool(const HttpResponse& head, std::string_view bytes)> on_body;
  // For cleaning up: Ctrl-C does not stop it.
  bool outlasts_interrupt = false;
};

// There was no whole answer.
class HttpError : public Error {
 public:
  enum class Kind : uint8_t { not_connected, dropped, timed_out };

  HttpError(Kind error_kind, const Url& url, std::string_view cause,
            std::string hint = "check the address and your connection");

  Kind kind;
};

// Keeps connections open between requests. Both calls throw an HttpError, an Error past `most_bytes`, and
// Interrupted.
class HttpClient {
 public:
  // It follows redirects, but never from https to http, and sends credentials to the first host only.
  HttpResponse get(const HttpRequest& request) { return transfer(request, true); }
  // It follows no redirect, so headers and body reach no address but the one given.
  HttpResponse send(const HttpRequest& request) { return transfer(request, false); }

 private:
  HttpResponse transfer(const HttpRequest& request, bool follows_redirects);

  std::shared_ptr<void> handle_;
};

// The authorities to trust. The libcurl that ships with hone would look where it was built.
std::string certificates_file();

}  // namespace hone
