#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/search.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const auto hits = install::search_directory(join(arguments.operands, " "), arguments.value("owner"),
                                              console_observer(console));
  Json skills = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const install::SearchHit& hit : hits) {
    skills.push_back(
        {{"id", hit.id}, {"name", hit.name}, {"source", hit.source}, {"installs", hit.installs}});
    rows.push_back(
        {hit.source.empty() ? hit.id : hit.source + "@" + hit.name, counted(hit.installs, "install")});
  }
  if (console.json) {
    console.document({{"ok", !hits.empty()}, {"skills", std::move(skills)}});
  } else {
    write_table(console.out, rows);
    console.note(hits.empty() ? "no skill matches" : "install one with `hone add OWNER/REPO@SKILL`");
  }
  return hits.empty() ? Exit::no : Exit::yes;
}

}  // namespace

Command find_command() {
  return {.name = "find",
          .aliases = {"search", "f", "s"},
          .position = 170,
          .summary = "Search the skills.sh directory",
          .operands = "QUERY...",
          .flags = {{.name = "owner",
                     .help = "Only skills of this GitHub owner",
                     .takes = Takes::one,
                     .value_name = "OWNER"}},
          .examples = {{"hone find pdf forms", "The most installed come first"}},
          .run = run};
}

}  // namespace hone::cli
