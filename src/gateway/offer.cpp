#include "gateway/offer.hpp"

#include "support/embedded.hpp"
#include "support/json_fields.hpp"

namespace hone::gateway {

mcp::Tool own_tool(std::string_view name) {
  const Json tools = parse_ordered_json(embedded_file("data/gateway-tools.json"));
  const Json& entry = tools.at(name);
  return {.name = std::string(name),
          .description = entry.at("description"),
          .input_schema = wire_text(entry.at("inputSchema")),
          .is_read_only = entry.at("readOnly").get<bool>()};
}

}  // namespace hone::gateway
