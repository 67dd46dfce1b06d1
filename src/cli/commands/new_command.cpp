#include "cli/scaffold_output.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const std::string& name = arguments.operands[0];
  const Scaffold skill =
      create_skill(name, arguments.value("template", "script"), arguments.value("description"));
  return write_scaffold(
      skill, formatted("made the skill {}", display(skill.folder)),
      formatted("edit {}, then run `hone lint {}`", display(skill.folder / "SKILL.md"), name), arguments,
      console);
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .position = 20,
          .summary = "Add a skill",
          .operands = "NAME",
          .flags = {{.name = "template",
                     .help = "What to start from",
                     .takes = Takes::one,
                     .value_name = "KIND",
                     .choices = {skill_templates().begin(), skill_templates().end()}},
                    {.name = "description",
                     .help = "What it does and when to use it",
                     .takes = Takes::one,
                     .value_name = "TEXT"},
                    locale_flag()},
          .examples = {{"hone new pdf-tools", "A skill with a TypeScript script and a test"},
                       {"hone new house-style --template plain", "A skill of instructions alone"}},
          .run = run};
}

}  // namespace hone::cli
