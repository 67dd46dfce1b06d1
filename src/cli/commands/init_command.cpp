#include "author/adopt.hpp"
#include "cli/scaffold_output.hpp"
#include "support/format.hpp"
#include "support/process.hpp"

namespace hone::cli {
namespace {

std::string shell_word(const std::string& path) {
  return percent_encode(path) == path ? path : formatted("'{}'", replace_all(path, "'", R"('\'')"));
}

Exit run(const Arguments& arguments, Console& console) {
  const Path folder = real_path(arguments.operands.empty() ? "." : arguments.operands[0]);
  if (arguments.has("adopt")) {
    const Scaffold adopted = adopt_workspace(folder);
    write_scaffold(
        adopted, adopted.written.empty() ? "no script calls skill-kits" : "the package scripts now call hone",
        "pnpm build; keep skill-kits in devDependencies only for your editor's types", arguments, console);
  } else {
    const Scaffold created = create_workspace(folder, arguments.value("name"));
    const std::string shown = display(folder);
    const std::string enter = shown == "." ? "" : formatted("cd {} && ", shell_word(shown));
    write_scaffold(created, formatted("made a workspace in {}", shown), enter + "hone test && hone build",
                   arguments, console);
  }
  if (!find_program("hone")) {
    console.note(formatted("the package scripts call `hone`, which is not on PATH; add {}",
                           program_path().parent_path().native()));
  }
  return Exit::yes;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .position = 10,
          .summary = "Make a workspace for skills",
          .operands = "[DIR]",
          .flags = {{.name = "name",
                     .help = "The project's name, if not the folder's",
                     .takes = Takes::one,
                     .value_name = "NAME",
                     .letter = 'n'},
                    {.name = "adopt", .help = "Point a skill-kits workspace's scripts at hone"},
                    {.name = "yes", .help = "Accepted for scripts; hone does not ask", .letter = 'y'},
                    locale_flag()},
          .examples = {{"hone init my-skills", "A new folder, with a skill that builds and has tests"},
                       {"hone init --adopt", "Switch this skill-kits workspace over"}},
          .run = run};
}

}  // namespace hone::cli
