#pragma once

#include <optional>

#include "install/observer.hpp"
#include "support/http.hpp"

namespace hone::install {

// HTTP with progress, and with errors that say what to do.
class Downloader {
 public:
  explicit Downloader(const Observer& observer) : observer_(observer) {}

  // Throws for any answer but success.
  std::string get(const Url& url, size_t most_bytes, std::chrono::seconds timeout = std::chrono::minutes(5));
  // For a small document that may well not be there.
  std::optional<std::string> probe(const Url& url);

 private:
  HttpResponse request(const Url& url, size_t most_bytes, std::chrono::seconds timeout);

  const Observer& observer_;
  HttpClient client_;
};

}  // namespace hone::install
