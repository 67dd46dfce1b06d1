#include "gateway/host_check.hpp"

#include <arpa/inet.h>

#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace hone::gateway {
namespace {

bool is_address(const std::string& name) {
  in6_addr address{};
  if (name.starts_with('[') && name.ends_with(']'))
    return inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &address) == 1;
  return inet_pton(AF_INET, name.c_str(), &address) == 1;
}

std::string_view authority_of(std::string_view origin) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (origin.starts_with(scheme)) return origin.substr(scheme.size());
  }
  return "";
}

}  // namespace

std::string host_name_of(std::string_view authority) {
  const size_t colon = authority.find_last_not_of("0123456789");
  const bool has_port = colon != std::string_view::npos && authority[colon] == ':';
  return lower_case(has_port ? authority.substr(0, colon) : authority);
}

std::optional<Response> refusal_of_foreign(const Request& request,
                                           std::span<const std::string> allowed_hosts) {
  const std::string_view host = request.header("Host");
  const std::string name = host_name_of(host);
  if (name != "localhost" && !is_address(name) && !is_one_of(name, allowed_hosts)) {
    return error_response(
        403, formatted("The host `{}` is not allowed; if it is this server's, start it with --allow-host",
                       shortened(name)));
  }
  const std::string_view origin = request.header("Origin");
  const std::string_view page = authority_of(origin);
  if (origin.empty() || equal_ignoring_case(page, host) || is_one_of(host_name_of(page), allowed_hosts))
    return std::nullopt;
  return error_response(403, formatted("Pages from `{}` may not use this server", shortened(origin)));
}

}  // namespace hone::gateway
