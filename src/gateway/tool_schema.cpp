#include "gateway/tool_schema.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::gateway {
namespace {

// Draft 7 and 2020-12 spell a tuple differently. Clients of either kind accept this spelling, which leaves
// out the type of any further items.
void respell_tuple(Json& schema) {
  if (!value_at(schema, "items").is_array()) return;
  Json items = std::move(schema["items"]);
  schema.erase("items");
  schema.erase("additionalItems");
  if (!items.empty()) schema["prefixItems"] = std::move(items);
}

// `root` is where the top of the schema will be, for references to it.
void convert(Json& schema, std::string_view root) {
  if (!schema.is_object()) return;
  schema.erase("$schema");
  respell_tuple(schema);
  for (auto& [keyword, value] : schema.get_ref<Json::object_t&>()) {
    if (keyword == "$ref" && value.is_string() && value.get_ref<std::string&>().starts_with('#')) {
      value.get_ref<std::string&>().replace(0, 1, root);
    } else if (is_one_of(keyword, {"items", "additionalProperties", "propertyNames", "not"})) {
      convert(value, root);
    } else if (is_one_of(keyword, {"properties", "definitions", "prefixItems", "anyOf", "oneOf", "allOf"})) {
      for (Json& part : value) convert(part, root);
    }
  }
}

Json unexpected_schema() {
  return {{"description", "Only if the action ran, but its result does not fit this schema"}};
}

}  // namespace

std::string input_schema_of(std::string_view params) {
  Json schema = parse_ordered_json(params);
  convert(schema, "#");
  return schema.is_object() ? wire_text(schema) : R"({"type":"object"})";
}

OutputSchema output_schema_of(std::string_view returns) {
  Json schema = parse_ordered_json(returns);
  if (!schema.is_object()) return {};
  if (view_at(schema, "type") != "object" || !value_at(schema, "properties").is_object()) {
    convert(schema, "#/properties/result");
    const Json properties = {{"result", std::move(schema)}, {"_unexpected", unexpected_schema()}};
    return {.text = wire_text({{"type", "object"}, {"properties", properties}}), .form = ResultForm::wrapped};
  }
  convert(schema, "#");
  schema["properties"]["_unexpected"] = unexpected_schema();
  if (const Json required = value_at(schema, "required"); required.is_array()) {
    schema.erase("required");
    schema["anyOf"] = {{{"required", required}}, {{"required", Json::array({"_unexpected"})}}};
  }
  return {.text = wire_text(schema), .form = ResultForm::object};
}

std::string structured_content(const action::CallResult& result, ResultForm form) {
  if (form == ResultForm::unstated) return "";
  if (!result.warning.empty()) {
    return formatted(R"({{"_unexpected":{{"warning":{},"result":{}}}}})", json_quoted(result.warning),
                     result.json.empty() ? std::string_view("null") : result.json);
  }
  if (result.json.empty()) return "{}";
  return form == ResultForm::object ? result.json : formatted(R"({{"result":{}}})", result.json);
}

}  // namespace hone::gateway
