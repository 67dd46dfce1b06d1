#include "improve/tool_list.hpp"

#include <cmath>

#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::improve {
namespace {

const Json& descriptions() {
  static const Json all = parse_ordered_json(embedded_file("data/improve-tools.json"));
  return all;
}

// Each argument is described once, and a tool names those that it takes.
Json schema_of(std::string_view name) {
  const Json& tool = descriptions().at("tools").at(name);
  Json properties = Json::object();
  for (const Json* list : {&tool.at("required"), &tool.at("optional")}) {
    for (const std::string argument : *list)
      properties[argument] = descriptions().at("arguments").at(argument);
  }
  return {{"type", "object"},
          {"properties", std::move(properties)},
          {"required", tool.at("required")},
          {"additionalProperties", false}};
}

bool is_text(const Json& value, size_t most_bytes) {
  if (!value.is_string()) return false;
  const auto& text = value.get_ref<const std::string&>();
  return !text.empty() && text.size() <= most_bytes && !contains(text, {"\0", 1});
}

// What the value should have been. Empty if it fits.
std::string misfit(const Json& value, const Json& schema) {
  constexpr size_t most_text_bytes = 4096;
  const std::string_view type = view_at(schema, "type");
  if (type == "boolean") return value.is_boolean() ? "" : "true or false";
  if (type == "string") {
    const size_t most_bytes = schema.value("maxLength", most_text_bytes);
    return is_text(value, most_bytes) ? "" : formatted("a text of 1 to {} bytes", most_bytes);
  }
  if (type == "array") {
    const auto is_item = [](const Json& item) { return is_text(item, most_text_bytes); };
    return value.is_array() && !value.empty() && std::ranges::all_of(value, is_item)
               ? ""
               : "a list of one or more texts";
  }
  const bool is_whole = type == "integer";
  const bool fits = value.is_number() && value >= schema.at("minimum") && value <= schema.at("maximum") &&
                    (!is_whole || std::floor(value.get<double>()) == value.get<double>());
  return fits ? ""
              : formatted("a {} from {} to {}", is_whole ? "whole number" : "number",
                          schema.at("minimum").dump(), schema.at("maximum").dump());
}

}  // namespace

mcp::Tool described_tool(std::string_view name) {
  const Json& tool = descriptions().at("tools").at(name);
  return {.name = std::string(name),
          .description = tool.at("description"),
          .input_schema = wire_text(schema_of(name)),
          .is_read_only = tool.at("readOnly").get<bool>()};
}

std::string server_instructions() {
  return descriptions().at("instructions");
}

nlohmann::json checked_arguments(std::string_view tool, const Json& given) {
  const Json schema = schema_of(tool);
  const Json& properties = schema["properties"];
  nlohmann::json arguments = nlohmann::json::object();
  for (const auto& [name, value] : given.items()) {
    if (!properties.contains(name)) {
      std::vector<std::string_view> names;
      for (auto each = properties.begin(); each != properties.end(); ++each) names.emplace_back(each.key());
      throw Error(ErrorCode::usage, formatted("{} has no argument `{}`", tool, shortened(name)),
                  suggestion(name, names));
    }
    if (value.is_null()) continue;
    if (const std::string wanted = misfit(value, properties[name]); !wanted.empty())
      throw Error(ErrorCode::usage, formatted("`{}` must be {}", name, wanted));
    arguments[name] = properties[name]["type"] == "integer" ? Json(value.get<uint64_t>()) : value;
  }
  for (const std::string name : schema["required"]) {
    if (!arguments.contains(name)) throw Error(ErrorCode::usage, formatted("{} needs `{}`", tool, name));
  }
  return arguments;
}

}  // namespace hone::improve
