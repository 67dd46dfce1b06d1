#include <cmath>
#include <set>

#include "eval/suite/document.hpp"
#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

// The schema that editors get is also what hone checks by, so the two cannot differ. This reads the few
// keywords that the schema uses, and points at the line.
namespace hone::eval {
namespace {

// If one of these is mistyped, or a check is put beside them, a case would pass unchecked or be shown.
constexpr std::string_view vital_keys[] = {"expect", "judge", "judges", "holdout", "post_condition"};

const Json& definition_named(std::string_view name) {
  static const Json schema = parse_ordered_json(embedded_file("data/eval.schema.json"));
  return value_at(value_at(schema, "definitions"), name);
}

std::vector<std::string_view> words_in(const Json& values) {
  std::vector<std::string_view> words;
  for (auto each = values.begin(); each != values.end(); ++each)
    words.emplace_back(values.is_object() ? each.key() : each->get_ref<const std::string&>());
  return words;
}

bool is_check(std::string_view key) {
  return std::ranges::any_of(
             std::array{"expect", "rule"},
             [&](auto name) { return value_at(definition_named(name), "properties").contains(key); }) ||
         is_one_of(key, {"assertions", "expectations", "criteria", "success", "failure"});
}

// Empty if the node is of the type.
std::string_view wanted_type(const YamlNode& node, const Json& type) {
  const bool is_number = node.type == YamlNode::Type::number;
  if (type.is_array()) return node.is_map() || node.is_list() ? "text" : "";
  if (type == "object") return node.is_map() ? "" : "`key: value` lines";
  if (type == "array") return node.is_list() ? "" : "a list";
  if (type == "boolean") return truth_of(node) ? "" : "true or false";
  if (type == "number") return is_number ? "" : "a number";
  return type != "integer" || (is_number && number_of(node) == std::floor(number_of(node)))
             ? ""
             : "a whole number";
}

class Checker {
 public:
  explicit Checker(const Document& document) : document_(document) {}

  void check(const YamlNode& node, const Json& given, Range place) const {
    const Json& schema = given.contains("$ref") ? definition_named(base_name(view_at(given, "$ref"))) : given;
    if (const std::string_view wanted = wanted_type(node, value_at(schema, "type")); !wanted.empty()) {
      throw document_.error_at(node.is_null() ? place : node.range,
                               formatted("expected {}, but this is {}", wanted, node.type_in_words()),
                               wanted == "text" ? "put it in quotes" : "");
    }
    check_value(node, schema);
    if (schema.contains("items")) {
      for (const YamlNode& item : node.items) {
        // Every text holds the empty one, so a check of it would always pass.
        if (item.is_null())
          throw document_.error_at(item.range, "this entry is empty",
                                   "put text that starts with #, or that is ~ or null, in quotes");
        check(item, schema["items"], item.range);
      }
    }
    if (node.is_map()) check_entries(node, schema, place);
  }

 private:
  void check_value(const YamlNode& node, const Json& schema) const {
    if (schema.contains("enum") && (!node.is_string() || !is_one_of(node.text, words_in(schema["enum"])))) {
      std::vector<std::string_view> choices = words_in(schema["enum"]);
      std::erase(choices, "");
      throw document_.error_at(node.range, formatted("`{}` is not allowed here", shortened(node.text)),
                               suggestion(node.text, choices));
    }
    if (schema.contains("minimum") && number_of(node) < schema["minimum"].get<double>())
      throw document_.error_at(node.range, "this must be at least " + schema["minimum"].dump(), "");
    if (schema.contains("maximum") && number_of(node) > schema["maximum"].get<double>())
      throw document_.error_at(node.range, "this must be at most " + schema["maximum"].dump(), "");
  }

  void check_entries(const YamlNode& node, const Json& schema, Range place) const {
    const Json& properties = value_at(schema, "properties");
    const Json& others = value_at(schema, "additionalProperties");
    std::set<std::string_view> seen;
    for (const auto& [key, value] : node.entries) {
      if (!seen.insert(key.text).second)
        throw document_.error_at(key.range, formatted("`{}` is set twice", key.text), "keep one");
      const Json& own = properties.contains(key.text) ? properties[key.text] : others;
      if (own.is_object() && !value.is_null()) check(value, own, key.range);
      if (!own.is_object() && !properties.is_null())
        report_unknown(key, words_in(properties), others == false);
    }
    for (const std::string_view name : words_in(value_at(schema, "required"))) {
      const YamlEntry* entry = node.find(name);
      if (entry == nullptr || entry->value.is_null())
        throw document_.error_at(place, formatted("`{}` is missing", name), "");
    }
  }

  void report_unknown(const YamlNode& key, std::span<const std::string_view> known, bool is_forbidden) const {
    const std::string message = formatted("unknown key `{}`", shortened(key.text));
    const std::optional<std::string_view> meant = closest_match(key.text, known);
    if (is_forbidden || (meant && is_one_of(*meant, vital_keys)))
      throw document_.error_at(key.range, message, suggestion(key.text, known));
    if (is_one_of(key.text, vital_keys))
      throw document_.error_at(key.range, formatted("`{}` has no effect here", key.text),
                               "`hone eval schema` shows where it belongs");
    if (is_check(key.text))
      throw document_.error_at(key.range, message,
                               "a check belongs under `expect`, `judge` or `post_condition`");
    document_.warn_at(key.range, message + ", which is ignored",
                      meant ? formatted("did you mean `{}`?", *meant) : "");
  }

  const Document& document_;
};

}  // namespace

void Document::check(std::string_view definition) const {
  Checker(*this).check(root_, definition_named(definition), {});
}

}  // namespace hone::eval
