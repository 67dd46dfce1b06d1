#include "support/http.hpp"

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/libcurl.hpp"
#include "version.hpp"

namespace hone {
namespace {

constexpr long most_redirects = 10;
constexpr long connect_seconds = 15;

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

struct Transfer {
  const HttpRequest& request;
  CURL* handle;
  HttpResponse response;
  size_t received = 0;
  bool has_hung_up = false;
  // An exception must not pass through libcurl, so it waits here while the transfer stops.
  std::exception_ptr failure;
};

Error too_large(const HttpRequest& request) {
  return {ErrorCode::invalid_input,
          formatted("{} is over the limit of {}", request.url.shown(), size_text(request.most_bytes))};
}

size_t on_header(const char* bytes, size_t /*one*/, size_t count, Transfer* transfer) {
  const std::string_view line(bytes, count);
  HttpResponse& response = transfer->response;
  if (line.starts_with("HTTP/")) {
    response.headers.clear();
    libcurl().easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &response.status);
  } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
    response.headers.push_back(
        {std::string(line.substr(0, colon)), std::string(trim(line.substr(colon + 1)))});
  }
  return count;
}

size_t on_bytes(const char* bytes, size_t /*one*/, size_t count, Transfer* transfer) try {
  const HttpRequest& request = transfer->request;
  transfer->received += count;
  if (transfer->received > request.most_bytes) throw too_large(request);
  if (request.progress) request.progress(transfer->received);
  if (request.on_body && transfer->response.status / 100 == 2) {
    transfer->has_hung_up = !request.on_body(transfer->response, {bytes, count});
  } else {
    transfer->response.body.append(bytes, count);
  }
  return transfer->has_hung_up ? CURL_WRITEFUNC_ERROR : count;
} catch (...) {
  transfer->failure = std::current_exception();
  return CURL_WRITEFUNC_ERROR;
}

int on_tick(void* /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
            curl_off_t /*unused*/) try {
  throw_if_interrupted();
  return 0;
} catch (const Interrupted&) {
  return 1;
}

HeaderList header_list(const HttpRequest& request) {
  // Without this, libcurl waits for leave to send a large body.
  HeaderList list(libcurl().slist_append(nullptr, "Expect:"), libcurl().slist_free_all);
  for (const auto& [name, value] : request.headers) {
    const std::string line = formatted("{}: {}", name, value);
    if (line.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
      throw Error(ErrorCode::invalid_input, formatted("the header `{}` has a line break in it", name));
    libcurl().slist_append(list.get(), line.c_str());
  }
  return list;
}

void configure(Transfer& transfer, const HeaderList& headers, bool follows_redirects) {
  const auto set = [&](CURLoption option, auto value) {
    libcurl().easy_setopt(transfer.handle, option, value);
  };
  const HttpRequest& request = transfer.request;
  const Url& url = request.url;
  libcurl().easy_reset(transfer.handle);
  set(CURLOPT_URL, (url.query.empty() ? url.shown() : url.shown() + "?" + url.query).c_str());
  if (!url.user.empty() || !url.password.empty()) {
    set(CURLOPT_USERNAME, url.user.c_str());
    set(CURLOPT_PASSWORD, url.password.c_str());
  }
  if (request.method != "GET") {
    set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    set(CURLOPT_POSTFIELDS, request.body.data());
  }
  // A proxy's loopback is not ours.
  if (!follows_redirects && url.is_loopback()) set(CURLOPT_PROXY, "");
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_PROTOCOLS_STR, url.origin.starts_with("https:") ? "https" : "http,https");
  set(CURLOPT_FOLLOWLOCATION, follows_redirects ? 1L : 0L);
  set(CURLOPT_MAXREDIRS, most_redirects);
  set(CURLOPT_CAINFO, certificates_file().c_str());
  set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  set(CURLOPT_USERAGENT, formatted("hone/{}", hone_version).c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, connect_seconds);
  set(CURLOPT_TIMEOUT_MS, std::max(1L, static_cast<long>(request.timeout.count())));
  set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(request.most_bytes));
  set(CURLOPT_HEADERFUNCTION, on_header);
  set(CURLOPT_HEADERDATA, &transfer);
  set(CURLOPT_WRITEFUNCTION, on_bytes);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, on_tick);
  set(CURLOPT_NOPROGRESS, request.outlasts_interrupt ? 1L : 0L);
}

HttpError failure_of(const Transfer& transfer, CURLcode code) {
  long sent = 0;
  libcurl().easy_getinfo(transfer.handle, CURLINFO_REQUEST_SIZE, &sent);
  const auto after_sending =
      code == CURLE_OPERATION_TIMEDOUT ? HttpError::Kind::timed_out : HttpError::Kind::dropped;
  const auto kind = sent == 0 ? HttpError::Kind::not_connected : after_sending;
  if (code != CURLE_PEER_FAILED_VERIFICATION)
    return {kind, transfer.request.url, libcurl().easy_strerror(code)};
  return {kind, transfer.request.url, libcurl().easy_strerror(code),
          "to trust a private authority, set SSL_CERT_FILE to its certificate"};
}

}  // namespace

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

std::string_view HttpResponse::header(std::string_view name) const {
  const auto found =
      std::ranges::find_if(headers, [&](auto& each) { return equal_ignoring_case(each.name, name); });
  return found == headers.end() ? std::string_view() : found->value;
}

HttpError::HttpError(Kind error_kind, const Url& url, std::string_view cause, std::string hint)
    : Error(ErrorCode::unreachable, formatted("cannot fetch {}: {}", url.shown(), cause), std::move(hint)),
      kind(error_kind) {}

HttpResponse HttpClient::transfer(const HttpRequest& request, bool follows_redirects) {
  if (!handle_) handle_.reset(libcurl().easy_init(), libcurl().easy_cleanup);
  if (!handle_) throw std::bad_alloc();
  Transfer transfer{.request = request, .handle = handle_.get()};
  const HeaderList headers = header_list(request);
  configure(transfer, headers, follows_redirects);
  const CURLcode code = libcurl().easy_perform(transfer.handle);
  if (!request.outlasts_interrupt) throw_if_interrupted();
  if (transfer.failure) std::rethrow_exception(transfer.failure);
  if (code == CURLE_FILESIZE_EXCEEDED) throw too_large(request);
  if (code != CURLE_OK && !transfer.has_hung_up) throw failure_of(transfer, code);
  return std::move(transfer.response);
}

}  // namespace hone
