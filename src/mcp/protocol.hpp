#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/json.hpp"

// What both ends of the Model Context Protocol must agree on.
namespace hone::mcp {

// Since this revision there is no handshake: each request names its revision in `_meta`.
inline constexpr std::string_view current_revision = "2026-07-28";
// Those that begin with `initialize`, newest first.
inline constexpr std::array<std::string_view, 4> handshake_revisions = {"2025-11-25", "2025-06-18",
                                                                        "2025-03-26", "2024-11-05"};

inline constexpr std::string_view revision_key = "io.modelcontextprotocol/protocolVersion";
inline constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

inline constexpr size_t most_message_bytes = size_t{16} << 20U;

enum class Fault : int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  header_mismatch = -32020,
  unsupported_revision = -32022,
};

// JSON-RPC messages. `id`, `result`, `params` and `data` are JSON text.
std::string result_message(std::string_view id, std::string_view result);
// An error that belongs to no request has an empty `id`.
std::string error_message(std::string_view id, Fault fault, std::string_view text,
                          std::string_view data = "");
std::string notification_message(std::string_view method, std::string_view params = "{}");

// As JSON text; empty if the message has none, or one that is neither a string nor a number.
std::string id_of(const Json& message, std::string_view key = "id");

// How a name or an argument is written in an HTTP header: as it is if that is safe, else in Base64.
std::string encode_header_value(std::string_view value);
std::optional<std::string> decode_header_value(std::string_view header);

}  // namespace hone::mcp
