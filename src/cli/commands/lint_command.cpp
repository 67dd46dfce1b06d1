#include "cli/lint_output.hpp"
#include "lint/lint_run.hpp"
#include "lint/rule_reference.hpp"
#include "skill/selection.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit explain(const std::string& id, Console& console) {
  const lint::Rule* rule = lint::find_rule(id);
  if (rule == nullptr && id != "all") {
    throw Error(ErrorCode::usage, formatted("there is no rule `{}`", id), suggestion(id, lint::rule_ids()));
  }
  const std::string text = rule != nullptr ? lint::explain_rule(*rule) : lint::explain_all_rules();
  console.out.write(
      console.json ? formatted("{{\"rule\":\"{}\",\"explanation\":{}}}\n", id, json_quoted(text)) : text);
  return Exit::yes;
}

Exit run(const Arguments& arguments, Console& console) {
  if (arguments.has("explain")) return explain(arguments.value("explain"), console);
  if (arguments.has("diff") && is_one_of(arguments.value("format"), {"sarif", "github"})) {
    throw Error(ErrorCode::usage, "--diff prints a patch or JSON", "leave out --format");
  }
  lint::RunOptions options{.measure_costs = arguments.has("stats")};
  for (const std::string& id : arguments.values("target")) options.lint.targets.push_back(&find_host(id));
  if (arguments.has("baseline")) options.lint.baseline = real_path(arguments.value("baseline"));
  if (arguments.has("write-baseline")) options.lint.baseline = Path();
  if (arguments.has("fix")) options.fixing = lint::Fixing::apply;
  if (arguments.has("diff")) options.fixing = lint::Fixing::preview;
  return conclude(
      lint::lint_skills(select_skills(arguments.operands, current_folder(), Search::nested), options),
      arguments, console);
}

}  // namespace

Command lint_command() {
  std::vector<Flag> flags = {
      {.name = "target",
       .help = "Make this host's refusals errors",
       .takes = Takes::many,
       .value_name = "HOST",
       .choices = host_ids()},
      {.name = "fix", .help = "Apply the mends that keep the meaning"},
      {.name = "diff", .help = "Show what --fix would change, and change nothing"},
      {.name = "stats", .help = "Estimate the tokens of each description, body and references"},
      {.name = "explain", .help = "Describe a rule, or `all`", .takes = Takes::one, .value_name = "RULE"}};
  std::ranges::copy(report_flags(), std::back_inserter(flags));
  return {
      .name = "lint",
      .position = 30,
      .summary = "Check that skills will load, and say how to mend them",
      .operands = "[SKILL...]",
      .flags = std::move(flags),
      .examples = {{"hone lint", "Every skill of the workspace"},
                   {"hone lint ~/.claude/skills --target claude-code", "Find out why a skill does not load"},
                   {"hone lint --format github --strict", "In CI"}},
      .run = run};
}

}  // namespace hone::cli
