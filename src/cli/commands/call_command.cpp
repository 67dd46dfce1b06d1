#include <nlohmann/json.hpp>

#include "action/command_line.hpp"
#include "action/runner.hpp"
#include "cli/command.hpp"
#include "support/format.hpp"
#include "support/json_escape.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using action::FailureKind;

Exit list_skills(Console& console) {
  Json list = Json::array();
  for (const action::SkillPointer& skill : action::find_skills({})) {
    const action::Manifest& manifest = skill->manifest;
    if (console.json) {
      list.push_back(Json::parse(manifest.json));
      continue;
    }
    console.out.line(
        formatted("{} — {}", console.out.paint(Color::bold, manifest.name), printable(manifest.description)));
    for (const action::Action& action : manifest.actions)
      console.out.line(formatted("  {} — {}", action.name, printable(action.description)));
  }
  if (console.json) console.document({{"ok", true}, {"skills", std::move(list)}});
  return Exit::yes;
}

Exit write_failure(const action::Failure& failure, Console& console) {
  const std::string line = action::failure_json(failure);
  console.err.line(escape_hidden_in_json(line));
  if (console.json) console.out.line(escape_hidden_in_json(line));
  const bool has_run = failure.kind == FailureKind::thrown || failure.kind == FailureKind::over_limit ||
                       failure.kind == FailureKind::crashed;
  return has_run ? Exit::no : Exit::could_not;
}

void write_log_entry(const action::LogEntry& entry, Console& console) {
  console.err.line(escape_hidden_in_json(formatted(
      R"({{"level":"{}","skill":"{}","action":"{}","message":{}{}{}}})", entry.level, entry.skill,
      entry.action, json_quoted(entry.message), entry.fields.empty() ? "" : R"(,"fields":)", entry.fields)));
  console.err.flush();
}

Exit run_call(const action::SkillPointer& skill, action::CommandCall command, Console& console) {
  if (!command.warning.empty()) console.warn(mask_secrets(command.warning));
  action::BlockingRunner runner(
      {.limits = action::limits_from_environment(),
       .log = [&](const action::LogEntry& entry) { write_log_entry(entry, console); }});
  const action::CallResult result = runner.call(skill, std::move(command.call));
  if (result.failure) return write_failure(*result.failure, console);
  if (!result.warning.empty()) console.warn(result.warning);
  console.out.line(result.json.empty() ? "null" : escape_hidden_in_json(result.json));
  return Exit::yes;
}

Exit run(const Arguments& arguments, Console& console) {
  if (arguments.operands.empty()) return list_skills(console);
  const action::SkillPointer skill = action::find_skill(arguments.operands[0]);
  const std::span<const std::string> words = std::span(arguments.operands).subspan(1);
  if (console.json && std::ranges::all_of(words, [](const std::string& word) { return word == "--json"; })) {
    console.out.line(escape_hidden_in_json(skill->manifest.json));
    return Exit::yes;
  }
  action::CommandLine line =
      action::read_command_line(skill->manifest, words, "hone call " + arguments.operands[0]);
  if (const auto* failure = std::get_if<action::Failure>(&line)) return write_failure(*failure, console);
  if (const auto* help = std::get_if<action::CommandHelp>(&line)) {
    console.out.line(printable_lines(help->text));
    return Exit::yes;
  }
  return run_call(skill, std::get<action::CommandCall>(std::move(line)), console);
}

}  // namespace

Command call_command() {
  return {.name = "call",
          .position = 300,
          .summary = "Run one action of a skill in the sandbox, and print its result as JSON",
          .operands = "[SKILL] [ACTION] [--PARAM=VALUE...]",
          .takes_rest = true,
          .examples = {{"hone call", "The action skills here, and their actions"},
                       {"hone call weather.ts --help", "One skill's actions and their parameters"},
                       {"hone call jira get_issue --issue_key APP-12", "One call"},
                       {"hone call jira --json", "The skill's manifest"}},
          .run = run};
}

}  // namespace hone::cli
