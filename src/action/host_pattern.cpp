#include "action/host_pattern.hpp"

#include <charconv>

#include "action/ip_address.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "support/url.hpp"

namespace hone::action {
namespace {

constexpr size_t longest_host = 253;
constexpr std::string_view any_subdomain = "*.";

bool is_host(std::string_view host) {
  if (host.starts_with('[')) return IpAddress::parse(host).has_value();
  const auto is_allowed = [](char byte) { return is_alphanumeric(byte) || contains("-_.", {&byte, 1}); };
  return !host.empty() && host.size() <= longest_host && std::ranges::all_of(host, is_allowed) &&
         !host.starts_with('.') && !host.ends_with('.') && !contains(host, "..");
}

// The host is not checked.
std::optional<Endpoint> split_port(std::string_view text) {
  const size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  Endpoint endpoint{.host = lower_case(text.substr(0, colon))};
  if (endpoint.host.ends_with('.')) endpoint.host.pop_back();
  if (colon == std::string_view::npos) return endpoint;
  const auto [end, error] = std::from_chars(text.begin() + colon + 1, text.end(), endpoint.port);
  if (error != std::errc() || end != text.end() || endpoint.port == 0) return std::nullopt;
  return endpoint;
}

}  // namespace

std::string Endpoint::text() const {
  return port == 0 ? host : formatted("{}:{}", host, port);
}

std::optional<Endpoint> parse_endpoint(std::string_view text) {
  std::optional<Endpoint> endpoint = split_port(text);
  return endpoint && is_host(endpoint->host) ? std::move(endpoint) : std::nullopt;
}

// Not parse_url, which would load libcurl, at twice the cost of a whole call. What is dialled is the host
// that this returns, so a difference between the two could not slip one host past a check as another.
std::optional<Origin> origin_of(std::string_view address) {
  if (!is_http(address)) return std::nullopt;
  const bool is_secure = to_lower(address[4]) == 's';
  std::string_view authority = address.substr(address.find("//") + 2);
  authority = authority.substr(0, authority.find_first_of("/\\?#"));
  std::optional<Endpoint> endpoint = parse_endpoint(authority.substr(authority.rfind('@') + 1));
  if (!endpoint) return std::nullopt;
  if (endpoint->port == 0) endpoint->port = is_secure ? 443 : 80;
  return Origin{.is_secure = is_secure, .endpoint = std::move(*endpoint)};
}

std::optional<HostPattern> HostPattern::parse(std::string_view text) {
  std::optional<Endpoint> endpoint = split_port(text);
  if (!endpoint) return std::nullopt;
  std::string_view fixed = endpoint->host;
  if (fixed.starts_with(any_subdomain)) fixed.remove_prefix(any_subdomain.size());
  if (endpoint->host != "*" && !is_host(fixed)) return std::nullopt;
  return HostPattern(std::move(*endpoint));
}

std::optional<HostPattern> HostPattern::parse(std::string_view text, const Credentials& credentials) {
  std::string filled(text);
  for (const auto& [key, value] : credentials) {
    const std::optional<Origin> origin = origin_of(value);
    const std::optional<Endpoint> part = origin ? origin->endpoint : parse_endpoint(value);
    if (part) filled = replace_all(filled, formatted("{{{}}}", key), part->text());
  }
  return parse(filled);
}

bool HostPattern::matches(const Endpoint& endpoint) const {
  if (has_port() && endpoint_.port != endpoint.port) return false;
  const std::string_view host = endpoint_.host;
  return host.starts_with('*') ? endpoint.host.ends_with(host.substr(1)) : endpoint.host == host;
}

}  // namespace hone::action
