#include "eval/suite/document.hpp"

#include "support/error.hpp"
#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

using Type = YamlNode::Type;

// `<<: *defaults` brings in the entries that the map does not have itself.
void apply_merge_keys(YamlNode& node) {
  for (YamlNode& item : node.items) apply_merge_keys(item);
  for (YamlEntry& entry : node.entries) apply_merge_keys(entry.value);
  const YamlEntry* merge = node.find("<<");
  if (merge == nullptr || merge->key.style != YamlNode::Style::plain) return;
  const std::vector<YamlNode> sources =
      merge->value.is_list() ? merge->value.items : std::vector{merge->value};
  std::erase_if(node.entries, [](const YamlEntry& entry) { return entry.key.text == "<<"; });
  for (const YamlNode& source : sources) {
    for (const YamlEntry& entry : source.entries) {
      if (node.find(entry.key.text) == nullptr) node.entries.push_back(entry);
    }
  }
}

YamlNode node_of(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return {.type = Type::string, .style = YamlNode::Style::quoted, .text = value};
  if (value.is_primitive())
    return {.type = value.is_boolean() ? Type::boolean : Type::number, .text = value.dump()};
  YamlNode node{.type = value.is_array() ? Type::list : Type::map};
  for (const auto& [key, member] : value.items()) {
    if (value.is_array()) node.items.push_back(node_of(member));
    if (value.is_object()) node.entries.push_back({node_of(key), node_of(member)});
  }
  return node;
}

Json json_of(const YamlNode& node) {
  if (node.is_null()) return {};
  if (node.is_string()) return node.text;
  if (node.type == Type::boolean) return truth_of(node) == true;
  if (node.type == Type::number) {
    const Json exact = parse_ordered_json(node.text);
    return exact.is_null() ? Json(number_of(node)) : exact;
  }
  Json value = node.is_list() ? Json::array() : Json::object();
  for (const YamlNode& item : node.items) value.push_back(json_of(item));
  for (const auto& [key, member] : node.entries) value[key.text] = json_of(member);
  return value;
}

}  // namespace

std::optional<bool> truth_of(const YamlNode& node) {
  const std::string word = node.style == YamlNode::Style::plain ? lower_case(node.text) : "";
  if (is_one_of(word, {"true", "yes", "on"})) return true;
  return is_one_of(word, {"false", "no", "off"}) ? std::optional(false) : std::nullopt;
}

double number_of(const YamlNode& node) {
  return std::strtod(node.text.c_str(), nullptr);
}

Field Field::operator[](std::string_view key) const {
  const YamlEntry* entry = *this ? node_->find(key) : nullptr;
  if (entry == nullptr) return {*document_, nullptr, range_};
  const bool is_small = !entry->value.is_null() && entry->value.items.empty() && entry->value.entries.empty();
  return {*document_, &entry->value, is_small ? entry->value.range : entry->key.range};
}

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  if (!*this) return fields;
  for (const YamlNode& item : node_->items) fields.emplace_back(*document_, &item, item.range);
  return fields;
}

std::string Field::text(std::string_view fallback) const {
  return *this ? node_->text : std::string(fallback);
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> values;
  for (const Field& item : items()) values.push_back(item.text());
  return values;
}

double Field::number(double fallback) const {
  return *this ? number_of(*node_) : fallback;
}

size_t Field::count(size_t fallback) const {
  return number() >= 1 ? static_cast<size_t>(std::min(number(), double{UINT32_MAX})) : fallback;
}

std::chrono::seconds Field::seconds(std::chrono::seconds fallback) const {
  return count() > 0 ? std::chrono::seconds(count()) : fallback;
}

bool Field::flag(bool fallback) const {
  return *this ? truth_of(*node_) == true : fallback;
}

sandbox::Variables Field::variables() const {
  sandbox::Variables values;
  if (!*this) return values;
  for (const auto& [key, value] : node_->entries) values[key.text] = value.is_null() ? "" : value.text;
  return values;
}

std::string Field::json() const {
  return *this ? wire_text(json_of(*node_)) : "";
}

Error Field::error(const std::string& message, std::string hint) const {
  return document_->error_at(range_, message, std::move(hint));
}

void Field::warn(const std::string& message, std::string hint) const {
  document_->warn_at(range_, message, std::move(hint));
}

Document::Document(const Path& path, std::vector<Diagnostic>& warnings)
    : path_(path), file_(path), root_(file_.root()), warnings_(warnings) {
  apply_merge_keys(root_);
}

Document::Document(Path path, const Json& value, std::string subject, std::vector<Diagnostic>& warnings)
    : path_(std::move(path)), root_(node_of(value)), subject_(std::move(subject)), warnings_(warnings) {}

Error Document::error_at(Range range, const std::string& message, std::string hint) const {
  Diagnostic diagnostic = *file_.error_at(range, subject_ + message, std::move(hint)).diagnostic();
  diagnostic.path = path_;
  return Error(std::move(diagnostic));
}

void Document::warn_at(Range range, const std::string& message, std::string hint) const {
  warnings_.emplace_back(*error_at(range, message, std::move(hint)).diagnostic()).level = Level::warn;
}

}  // namespace hone::eval
