#include "mcp/protocol.hpp"

#include "support/base64.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::mcp {
namespace {

constexpr std::string_view encoded_start = "=?base64?";
constexpr std::string_view encoded_end = "?=";

bool is_encoded(std::string_view header) {
  return header.starts_with(encoded_start) && header.substr(encoded_start.size()).ends_with(encoded_end);
}

}  // namespace

std::string result_message(std::string_view id, std::string_view result) {
  return formatted(R"({{"jsonrpc":"2.0","id":{},"result":{}}})", id, result);
}

std::string error_message(std::string_view id, Fault fault, std::string_view text, std::string_view data) {
  return formatted(R"({{"jsonrpc":"2.0"{}{},"error":{{"code":{},"message":{}{}{}}}}})",
                   id.empty() ? "" : R"(,"id":)", id, static_cast<int>(fault), json_quoted(text),
                   data.empty() ? "" : R"(,"data":)", data);
}

std::string notification_message(std::string_view method, std::string_view params) {
  return formatted(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, params);
}

std::string id_of(const Json& message, std::string_view key) {
  const Json& id = value_at(message, key);
  return id.is_string() || id.is_number() ? id.dump() : "";
}

std::string encode_header_value(std::string_view value) {
  const bool is_visible = std::ranges::all_of(value, [](char byte) { return byte >= ' ' && byte <= '~'; });
  // libcurl would leave out a header that is empty.
  if (is_visible && !value.empty() && trim(value) == value && !is_encoded(value)) return std::string(value);
  return formatted("{}{}{}", encoded_start, base64_encode(value), encoded_end);
}

std::optional<std::string> decode_header_value(std::string_view header) {
  if (!is_encoded(header)) return std::string(header);
  header.remove_prefix(encoded_start.size());
  header.remove_suffix(encoded_end.size());
  return base64_decode(header);
}

}  // namespace hone::mcp
