#include "support/json_fields.hpp"

namespace hone {
namespace {

bool is_too_deep(std::string_view text) {
  size_t depth = 0;
  bool is_in_string = false;
  for (size_t offset = 0; offset < text.size() && depth <= most_json_depth; ++offset) {
    const char byte = text[offset];
    if (byte == '\\') ++offset;
    if (byte == '"') is_in_string = !is_in_string;
    if (!is_in_string && (byte == '[' || byte == '{')) ++depth;
    if (!is_in_string && (byte == ']' || byte == '}')) --depth;
  }
  return depth > most_json_depth;
}

template <class Value>
Value parse_or_null(std::string_view text) {
  Value value = is_too_deep(text) ? Value() : Value::parse(text, nullptr, false);
  if (value.is_discarded()) return {};
  return value;
}

}  // namespace

nlohmann::json parse_json(std::string_view text) {
  return parse_or_null<nlohmann::json>(text);
}

Json parse_ordered_json(std::string_view text) {
  return parse_or_null<Json>(text);
}

const nlohmann::json& value_at(const nlohmann::json& object, std::string_view key) {
  static const nlohmann::json null;
  const auto found = object.find(key);
  return found != object.end() ? *found : null;
}

const nlohmann::json::array_t& items_at(const nlohmann::json& object, std::string_view key) {
  static const nlohmann::json::array_t none;
  const nlohmann::json& value = value_at(object, key);
  return value.is_array() ? value.get_ref<const nlohmann::json::array_t&>() : none;
}

uint64_t count_at(const nlohmann::json& object, std::string_view key) {
  constexpr double largest = 1e18;
  return static_cast<uint64_t>(std::clamp(number_at(object, key), 0.0, largest));
}

double number_at(const nlohmann::json& object, std::string_view key) {
  const nlohmann::json& value = value_at(object, key);
  return value.is_number() ? value.get<double>() : 0;
}

bool is_true_at(const nlohmann::json& object, std::string_view key) {
  return value_at(object, key) == true;
}

std::string as_text(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>()
                           : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string wire_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hone
