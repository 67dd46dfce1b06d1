#include "install/download.hpp"

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

constexpr size_t largest_probe = size_t{4} << 20U;

Error refusal(const Url& url, long status) {
  const std::string message = formatted("{} answered with HTTP status {}", url.shown(), status);
  if (status >= 500 || status == 429) return {ErrorCode::unreachable, message, "try again later"};
  return {ErrorCode::not_found, message, "check the address, and any credentials that it needs"};
}

}  // namespace

HttpResponse Downloader::request(const Url& url, size_t most_bytes, std::chrono::seconds timeout) {
  const auto progress = [&](size_t received) {
    observer_.progress(formatted("downloading {}: {}", url.shown(), size_text(received)));
  };
  progress(0);
  HttpResponse response =
      client_.get({.url = url, .most_bytes = most_bytes, .timeout = timeout, .progress = progress});
  observer_.progress("");
  return response;
}

std::string Downloader::get(const Url& url, size_t most_bytes, std::chrono::seconds timeout) {
  HttpResponse response = request(url, most_bytes, timeout);
  if (!response.is_ok()) throw refusal(url, response.status);
  return std::move(response.body);
}

std::optional<std::string> Downloader::probe(const Url& url) {
  HttpResponse response = request(url, largest_probe, std::chrono::seconds(10));
  return response.is_ok() ? std::optional(std::move(response.body)) : std::nullopt;
}

}  // namespace hone::install
