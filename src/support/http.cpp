#include "support/http.hpp"

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/libcurl.hpp"
#include "version.hpp"

namespace hone {
namespace {

constexpr long most_redirects = 10;
constexpr long connect_seconds = 15;

struct Transfer {
  const HttpRequest& request;
  std::string body;
  bool is_too_large = false;
};

size_t on_bytes(const char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
  transfer->is_too_large = transfer->body.size() + count > transfer->request.most_bytes;
  if (transfer->is_too_large) return 0;
  transfer->body.append(bytes, count);
  if (transfer->request.progress) transfer->request.progress(transfer->body.size());
  return count;
}

// An exception must not pass through libcurl, so this only stops the transfer.
int on_tick(void* /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
            curl_off_t /*unused*/) {
  try {
    throw_if_interrupted();
    return 0;
  } catch (const Interrupted&) {
    return 1;
  }
}

// The libcurl that ships with hone would look where it was built.
std::string certificates_file() {
  for (const char* name : {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {
    if (!variable(name).empty()) return std::string(variable(name));
  }
  for (const char* path :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"}) {
    if (is_file(path)) return path;
  }
  return "/etc/ssl/cert.pem";
}

void configure(CURL* handle, Transfer& transfer) {
  const auto set = [&](CURLoption option, auto value) { libcurl().easy_setopt(handle, option, value); };
  const Url& url = transfer.request.url;
  libcurl().easy_reset(handle);
  set(CURLOPT_URL, (url.query.empty() ? url.shown() : url.shown() + "?" + url.query).c_str());
  if (!url.user.empty() || !url.password.empty()) {
    set(CURLOPT_USERNAME, url.user.c_str());
    set(CURLOPT_PASSWORD, url.password.c_str());
  }
  set(CURLOPT_PROTOCOLS_STR, url.origin.starts_with("https:") ? "https" : "http,https");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, most_redirects);
  set(CURLOPT_CAINFO, certificates_file().c_str());
  set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  set(CURLOPT_USERAGENT, formatted("hone/{}", hone_version).c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(transfer.request.timeout.count()));
  set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(transfer.request.most_bytes));
  set(CURLOPT_WRITEFUNCTION, on_bytes);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, on_tick);
  set(CURLOPT_NOPROGRESS, 0L);
}

}  // namespace

HttpClient::HttpClient() : handle_(libcurl().easy_init(), libcurl().easy_cleanup) {
  if (!handle_) throw std::bad_alloc();
}

HttpResponse HttpClient::get(const HttpRequest& request) {
  Transfer transfer{.request = request};
  configure(handle_.get(), transfer);
  const CURLcode code = libcurl().easy_perform(handle_.get());
  throw_if_interrupted();
  if (transfer.is_too_large || code == CURLE_FILESIZE_EXCEEDED) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} is over the limit of {}", request.url.shown(), size_text(request.most_bytes)));
  }
  if (code != CURLE_OK) {
    throw Error(ErrorCode::unreachable,
                formatted("cannot fetch {}: {}", request.url.shown(), libcurl().easy_strerror(code)),
                code == CURLE_PEER_FAILED_VERIFICATION
                    ? "to trust a private authority, set SSL_CERT_FILE to its certificate"
                    : "check the address and your connection");
  }
  HttpResponse response{.body = std::move(transfer.body)};
  libcurl().easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

}  // namespace hone
