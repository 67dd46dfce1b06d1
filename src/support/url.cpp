#include "support/url.hpp"

#include <memory>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/libcurl.hpp"
#include "support/regex.hpp"

namespace hone {
namespace {

std::string part_of(CURLU* handle, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  libcurl().url_get(handle, part, &text, flags);
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, libcurl().free);
  return text != nullptr ? text : "";
}

// Each address is read as relative to the one before.
Url follow(std::initializer_list<std::string> addresses) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> owner(libcurl().url(), libcurl().url_cleanup);
  CURLU* handle = owner.get();
  for (const std::string& address : addresses) {
    if (const CURLUcode code = libcurl().url_set(handle, CURLUPART_URL, address.c_str(), 0)) {
      throw Error(ErrorCode::invalid_input,
                  "the address is not valid: " + lower_case(libcurl().url_strerror(code)),
                  "write a space as %20, and percent-encode any other special character");
    }
  }
  const std::string host = lower_case(part_of(handle, CURLUPART_HOST));
  const std::string port = part_of(handle, CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
  Url url{.origin =
              formatted("{}://{}{}", part_of(handle, CURLUPART_SCHEME), host, port.empty() ? "" : ":" + port),
          .host = host,
          .path = part_of(handle, CURLUPART_PATH),
          .query = part_of(handle, CURLUPART_QUERY),
          .user = part_of(handle, CURLUPART_USER, CURLU_URLDECODE),
          .password = part_of(handle, CURLUPART_PASSWORD, CURLU_URLDECODE)};
  if (!is_http(url.origin)) throw Error(ErrorCode::invalid_input, "the address is not http or https");
  return url;
}

}  // namespace

std::string Url::parameter(std::string_view name) const {
  const std::string prefix = formatted("{}=", name);
  for (const std::string_view pair : split(query, "&")) {
    if (pair.starts_with(prefix)) return percent_decode(replace_all(pair.substr(prefix.size()), "+", " "));
  }
  return "";
}

bool is_http(std::string_view address) {
  const std::string start = lower_case(address.substr(0, 8));
  return start.starts_with("http://") || start == "https://";
}

Url parse_url(const std::string& address) {
  return follow({address});
}

Url resolve_url(const Url& base, const std::string& reference) {
  Url url = follow({base.shown(), reference});
  if (url.origin == base.origin && url.user.empty()) {
    url.user = base.user;
    url.password = base.password;
  }
  return url;
}

std::string without_credentials(std::string_view text) {
  if (!contains(text, "://")) return std::string(text);
  static const Regex address(R"((?i)https?://([^/\s]*@)?[^\s?]*+(\?\S*)?)");
  std::vector<Edit> cuts;
  for (const Match& match : address.find_all(text)) {
    for (const Range group : match.groups) {
      if (group.size() > 0) cuts.push_back({.range = group});
    }
  }
  return apply_edits(text, cuts);
}

}  // namespace hone
