#include <nlohmann/json.hpp>

#include "action/load.hpp"
#include "cli/command.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  Json skills = Json::array();
  std::vector<std::string> texts;
  for (const action::SkillPointer& skill : action::find_skills(arguments.operands)) {
    texts.push_back(action::prompt_text(skill->manifest));
    skills.push_back({{"name", skill->manifest.name}, {"doc", texts.back()}});
  }
  if (console.json) {
    console.document({{"ok", true}, {"skills", std::move(skills)}});
  } else {
    console.out.line(printable_lines(join(texts, "\n\n")));
  }
  return Exit::yes;
}

}  // namespace

Command prompt_command() {
  return {.name = "prompt",
          .position = 310,
          .summary = "Print the docs of action skills, for an agent's system prompt",
          .operands = "[SKILL...]",
          .examples = {{"hone prompt jira stripe > prompt.md", "The docs of two skills"}},
          .run = run};
}

}  // namespace hone::cli
