#include "agent/builtin/tool.hpp"

#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

const Tool* find_tool(std::span<const Tool> tools, std::string_view name) {
  const auto found =
      std::ranges::find_if(tools, [&](const Tool& tool) { return tool.definition.name == name; });
  return found == tools.end() ? nullptr : &*found;
}

// Models write null for what they leave out, and it must not become the text "null".
bool is_missing(const Json& arguments, const std::string& name, const nlohmann::json& schema) {
  const bool is_text = text_at(value_at(value_at(schema, "properties"), name), "type") == "string";
  return !arguments.contains(name) || (is_text && arguments[name].is_null());
}

}  // namespace

model::Tool own_tool(std::string_view name) {
  static const Json tools = parse_ordered_json(embedded_file("templates/agent/tools.json"));
  const Json& tool = tools.at(std::string(name));
  return {std::string(name), tool.at("description"), wire_text(tool.at("parameters"))};
}

std::string free_tool_name(std::string_view wanted, std::span<const Tool> tools) {
  constexpr size_t longest = 64;
  constexpr size_t hash_size = 8;
  std::string name(wanted);
  std::ranges::replace_if(name, [](char byte) { return !is_alphanumeric(byte) && byte != '-'; }, '_');
  if (name.size() <= longest && find_tool(tools, name) == nullptr) return name;
  return name.substr(0, longest - hash_size - 1) + "_" + quick_hash(wanted).substr(0, hash_size);
}

ToolOutput call_tool(std::span<const Tool> tools, const model::ToolCall& call, Deadline deadline) {
  const Tool* tool = find_tool(tools, call.name);
  if (tool == nullptr) {
    std::vector<std::string_view> names;
    for (const Tool& each : tools) names.emplace_back(each.definition.name);
    return {.text = formatted("There is no tool `{}`: {}", call.name, suggestion(call.name, names)),
            .is_error = true};
  }
  const Json arguments = trim(call.arguments).empty() ? Json::object() : parse_ordered_json(call.arguments);
  if (!arguments.is_object()) return {.text = "The arguments are not a JSON object.", .is_error = true};
  const nlohmann::json schema = parse_json(tool->definition.schema);
  for (const std::string& name : texts_at(schema, "required")) {
    if (is_missing(arguments, name, schema))
      return {.text = formatted("The argument `{}` is missing.", name), .is_error = true};
  }
  return tool->call(arguments, deadline);
}

}  // namespace hone::agent
