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

// Receives the events of Json::sax_parse. Json::parse would take quadratic time over an object's keys.
class OrderedBuilder {
 public:
  Json root;

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(int64_t value) { return add(value); }
  bool number_unsigned(uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*spelling*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  static bool parse_error(size_t /*offset*/, const std::string& /*token*/, const Json::exception& /*error*/) {
    return false;
  }

  bool start_object(size_t /*size*/) { return open(); }
  bool start_array(size_t /*size*/) { return open(); }

  bool key(std::string& name) {
    keys_.push_back(std::move(name));
    return true;
  }

  bool end_array() {
    const auto first = close();
    Json::array_t items(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    values_.erase(first, values_.end());
    return add(std::move(items));
  }

  bool end_object() {
    const auto first = close();
    const auto first_key = keys_.end() - (values_.end() - first);
    Json::object_t members;
    members.reserve(static_cast<size_t>(values_.end() - first));
    // Appended directly, since insert() would search all the keys before each.
    for (auto key = first_key; key != keys_.end(); ++key)
      members.emplace_back(std::move(*key), std::move(first[key - first_key]));
    keys_.erase(first_key, keys_.end());
    values_.erase(first, values_.end());
    return add(std::move(members));
  }

 private:
  bool add(Json value) {
    (starts_.empty() ? root : values_.emplace_back()) = std::move(value);
    return true;
  }

  bool open() {
    starts_.push_back(std::ssize(values_));
    return starts_.size() <= most_json_depth;
  }

  std::vector<Json>::iterator close() {
    const auto first = values_.begin() + starts_.back();
    starts_.pop_back();
    return first;
  }

  // The members so far of every open array and object, and where those of each begin.
  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<ptrdiff_t> starts_;
};

template <class Value>
const Value& member_or_null(const Value& object, std::string_view key) {
  static const Value null;
  const auto found = object.find(key);
  return found != object.end() ? *found : null;
}

}  // namespace

nlohmann::json parse_json(std::string_view text) {
  nlohmann::json value = is_too_deep(text) ? nlohmann::json() : nlohmann::json::parse(text, nullptr, false);
  if (value.is_discarded()) return {};
  return value;
}

Json parse_ordered_json(std::string_view text) {
  OrderedBuilder builder;
  if (!Json::sax_parse(text, &builder)) return {};
  return std::move(builder.root);
}

const nlohmann::json& value_at(const nlohmann::json& object, std::string_view key) {
  return member_or_null(object, key);
}

const Json& value_at(const Json& object, std::string_view key) {
  return member_or_null(object, key);
}

std::string_view view_at(const Json& object, std::string_view key) {
  const Json& value = value_at(object, key);
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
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
