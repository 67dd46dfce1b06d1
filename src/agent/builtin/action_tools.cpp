#include "agent/builtin/action_tools.hpp"

#include "action/runner.hpp"
#include "sandbox/output.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

ToolOutput output_of(const action::CallResult& result) {
  sandbox::BoundedText text(largest_tool_result);
  text.append(result.failure ? action::failure_json(*result.failure) : result.json);
  return {.text = text.received() == 0 ? "(no output)" : text.text(), .is_error = result.failure.has_value()};
}

}  // namespace

std::string add_action_tools(const action::SkillPointer& skill, std::vector<Tool>& tools) {
  const action::Manifest& manifest = skill->manifest;
  const auto runner = std::make_shared<action::BlockingRunner>(
      action::RunnerOptions{.limits = action::limits_from_environment()});
  for (const action::Action& each : manifest.actions) {
    tools.push_back({{free_tool_name(formatted("{}__{}", manifest.name, each.name), tools), each.description,
                      each.params},
                     [skill, runner, name = each.name](const Json& arguments, Deadline /*deadline*/) {
                       // With a session, a browser's page lasts from one call to the next.
                       return output_of(runner->call(
                           skill, {.action = name, .params = wire_text(arguments), .session = "run"}));
                     }});
  }
  return std::string(trim(render_template(
      "templates/agent/actions.md", {{"name", manifest.name}, {"doc", action::prompt_text(manifest)}})));
}

}  // namespace hone::agent
