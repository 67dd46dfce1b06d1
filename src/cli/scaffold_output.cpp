#include "cli/scaffold_output.hpp"

#include <nlohmann/json.hpp>

#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {

Flag locale_flag() {
  return {.name = "locale",
          .help = "Accepted as in skill-kits; messages are in English",
          .takes = Takes::one,
          .value_name = "LOCALE"};
}

Exit write_scaffold(const Scaffold& scaffold, std::string_view verdict, std::string_view next_step,
                    const Arguments& arguments, Console& console) {
  if (arguments.has("locale"))
    console.note("--locale has no effect: hone's messages and templates are in English");
  for (const std::string& path : scaffold.kept) console.note(formatted("kept your {}", path));
  if (console.json) {
    console.document({{"ok", true}, {"path", display(scaffold.folder)}, {"files", scaffold.written}});
    return Exit::yes;
  }
  console.verdict(true, verdict);
  for (const std::string& path : scaffold.written)
    console.out.line(console.out.paint(Color::dim, "  " + path));
  console.out.line(formatted("{} {}", console.out.paint(Color::bold, "Next:"), printable(next_step)));
  return Exit::yes;
}

}  // namespace hone::cli
