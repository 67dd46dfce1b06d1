#include "mcp/tool.hpp"

#include "support/error_text.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace hone::mcp {

std::string tool_text(const Tool& tool) {
  std::string text = R"({"name":)" + json_quoted(tool.name);
  if (!tool.title.empty()) text += R"(,"title":)" + json_quoted(tool.title);
  text +=
      formatted(R"(,"description":{},"inputSchema":{})", json_quoted(tool.description), tool.input_schema);
  if (!tool.output_schema.empty()) text += R"(,"outputSchema":)" + tool.output_schema;
  if (tool.is_read_only) text += formatted(R"(,"annotations":{{"readOnlyHint":{}}})", *tool.is_read_only);
  return text + "}";
}

ToolResult failure_of(const Error& error) {
  return {.text = with_hint(error), .is_error = true};
}

}  // namespace hone::mcp
