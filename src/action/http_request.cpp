#include "action/http_request.hpp"

#include "support/error.hpp"
#include "support/text.hpp"
#include "version.hpp"

namespace hone::action {
namespace {

constexpr size_t largest_head = 256'000;

constexpr std::string_view reserved_headers[] = {
    "host",    "content-length", "transfer-encoding", "connection", "keep-alive", "upgrade", "te",
    "trailer", "expect",         "accept-encoding"};

void require(bool condition, const char* problem) {
  if (!condition) throw Error(ErrorCode::invalid_input, problem);
}

bool is_token(std::string_view text) {
  const auto is_allowed = [](char byte) {
    return is_alphanumeric(byte) || contains("-_.!#$%&'*+^`|~", {&byte, 1});
  };
  return !text.empty() && std::ranges::all_of(text, is_allowed);
}

bool is_control(char byte) {
  return (static_cast<unsigned char>(byte) < ' ' && byte != '\t') || byte == '\x7F';
}

bool is_target(std::string_view text) {
  return text.starts_with('/') &&
         std::ranges::all_of(text, [](char byte) { return byte > ' ' && byte <= '~'; });
}

void append_headers(std::string& bytes, std::string_view lines) {
  bool has_accept = false;
  bool has_agent = false;
  bool has_range = false;
  for (const std::string_view line : split(lines, "\n")) {
    const std::string name = lower_case(line.substr(0, line.find(':')));
    require(name.size() < line.size() && is_token(name) && std::ranges::none_of(line, is_control),
            "a header has a character that HTTP does not allow");
    if (is_one_of(name, reserved_headers)) continue;
    has_accept = has_accept || name == "accept";
    has_agent = has_agent || name == "user-agent";
    has_range = has_range || name == "range";
    bytes.append(line).append("\r\n");
  }
  if (!has_accept) bytes += "accept: */*\r\n";
  if (!has_agent) bytes.append("user-agent: hone/").append(hone_version).append("\r\n");
  // A part of a compressed body could not be unpacked.
  bytes += has_range ? "accept-encoding: identity\r\n" : "accept-encoding: gzip\r\n";
}

}  // namespace

OutboundRequest compose_request(const RequestParts& parts) {
  std::optional<Origin> origin = origin_of(parts.origin);
  require(origin.has_value(), "the address has no valid host");
  require(is_target(parts.target), "the address has a character that must be percent-encoded");
  require(parts.target.size() + parts.headers.size() <= largest_head,
          "the address and headers are over 256 kB");
  require(is_token(parts.method) && !is_one_of(lower_case(parts.method), {"connect", "trace", "track"}),
          "this method is not supported");

  OutboundRequest request{.origin = std::move(*origin),
                          .is_head = parts.method == "HEAD",
                          .only_reads = is_one_of(parts.method, {"GET", "HEAD", "OPTIONS"})};
  const Endpoint& endpoint = request.origin.endpoint;
  const bool has_usual_port = endpoint.port == (request.origin.is_secure ? 443 : 80);
  std::string& bytes = request.bytes;
  bytes.reserve(parts.target.size() + parts.headers.size() + parts.body.size() + 256);
  bytes.append(parts.method).append(" ").append(parts.target).append(" HTTP/1.1\r\nhost: ");
  bytes.append(has_usual_port ? endpoint.host : endpoint.text()).append("\r\n");
  append_headers(bytes, parts.headers);
  if (!parts.body.empty() || is_one_of(parts.method, {"POST", "PUT", "PATCH"}))
    bytes.append("content-length: ").append(std::to_string(parts.body.size())).append("\r\n");
  bytes.append("\r\n").append(parts.body);
  return request;
}

}  // namespace hone::action
