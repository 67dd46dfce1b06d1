#include "gateway/offer.hpp"
#include "gateway/tool_schema.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::gateway {
namespace {

mcp::ToolResult tool_result_of(const action::CallResult& result, ResultForm form) {
  if (result.failure) return {.text = action::failure_json(*result.failure), .is_error = true};
  mcp::ToolResult answer{.text = result.json.empty() ? "null" : result.json,
                         .structured = structured_content(result, form)};
  if (result.json.starts_with('"')) answer.text = as_text(parse_json(result.json));
  if (!result.warning.empty()) answer.text += "\n\nWarning: " + result.warning;
  return answer;
}

Offer offer_of(const ViewPointer& view, Dispatcher& dispatcher, const ServedSkill& skill,
               const ServedAction& served) {
  const action::Action& action = *served.definition;
  OutputSchema output = output_schema_of(action.returns);
  mcp::Tool tool{.name = served.tool,
                 .title = formatted("{}: {}", skill.title(), replace_all(action.name, "_", " ")),
                 .description = action.description,
                 .input_schema = input_schema_of(action.params),
                 .output_schema = std::move(output.text)};
  if (action.effect != action::Effect::unstated) tool.is_read_only = action.effect == action::Effect::read;
  auto run = [view, &dispatcher, &skill, &action, form = output.form](const Json& arguments,
                                                                      mcp::FinishCall finish) {
    dispatcher.call(*view, "mcp", skill.name(), {.action = action.name, .params = wire_text(arguments)},
                    [finish = std::move(finish), form](const action::CallResult& result) {
                      finish(tool_result_of(result, form));
                    });
  };
  return {.tool = std::move(tool), .run = std::move(run)};
}

}  // namespace

std::vector<Offer> action_offers(const ViewPointer& view, Dispatcher& dispatcher) {
  std::vector<Offer> offers;
  for (const ServedSkill& skill : view->catalogue.skills) {
    for (const ServedAction& action : skill.actions)
      offers.push_back(offer_of(view, dispatcher, skill, action));
  }
  return offers;
}

}  // namespace hone::gateway
