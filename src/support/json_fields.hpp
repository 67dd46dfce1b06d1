#pragma once

#include <nlohmann/json.hpp>

#include "support/json.hpp"

// Reading a stranger's JSON, where what is absent, or of another type, is empty.
namespace hone {

// Copying and printing a value recurse, so a deeper one could overflow the stack.
inline constexpr size_t most_json_depth = 256;

// Null if the text is not JSON, or is nested too deeply.
nlohmann::json parse_json(std::string_view text);
// The same, with keys in the order written.
Json parse_ordered_json(std::string_view text);

const nlohmann::json& value_at(const nlohmann::json& object, std::string_view key);
const Json& value_at(const Json& object, std::string_view key);
// As text_at, without the copy.
std::string_view view_at(const Json& object, std::string_view key);
const nlohmann::json::array_t& items_at(const nlohmann::json& object, std::string_view key);
uint64_t count_at(const nlohmann::json& object, std::string_view key);
double number_at(const nlohmann::json& object, std::string_view key);
bool is_true_at(const nlohmann::json& object, std::string_view key);

// A string as it is, and any other value as JSON.
std::string as_text(const nlohmann::json& value);
// For another program: on one line, with bytes that are not UTF-8 as U+FFFD.
std::string wire_text(const Json& value);

}  // namespace hone
