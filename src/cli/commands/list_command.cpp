#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/listing.hpp"

namespace hone::cli {
namespace {

using install::ListedSkill;

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

// A bare list, as `skills` prints.
Json as_json(std::span<const ListedSkill> skills, std::string_view scope) {
  Json list = Json::array();
  for (const ListedSkill& skill : skills) {
    list.push_back({{"name", skill.name},
                    {"path", skill.path.native()},
                    {"scope", scope},
                    {"agents", skill.agents},
                    {"source", text_or_null(skill.source)},
                    {"sourceType", text_or_null(skill.source_type)},
                    {"revision", text_or_null(skill.revision)}});
  }
  return list;
}

Exit run(const Arguments& arguments, Console& console) {
  const install::Scope scope(is_global(arguments));
  const std::vector<ListedSkill> skills =
      install::list_installed(scope, scope.agents_named(arguments.values("agent")));
  if (console.json) {
    console.document(as_json(skills, scope.name()));
    return Exit::yes;
  }
  std::vector<std::vector<std::string>> rows;
  for (const ListedSkill& skill : skills) {
    const std::string revision = skill.revision.empty() ? "" : " " + short_revision(skill.revision);
    rows.push_back({skill.name, display(skill.path),
                    skill.source.empty() ? "not in the lock" : skill.source + revision,
                    join(skill.agents, ", ")});
  }
  write_table(console.out, rows);
  if (skills.empty())
    console.note(scope.is_global() ? "you have no global skills"
                                   : "this project has no skills; try --global");
  return Exit::yes;
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .aliases = {"ls"},
          .position = 160,
          .summary = "List installed skills",
          .flags = {global_flag(), agent_flag("Only those that these agents see")},
          .examples = {{"hone list", "Those of this project"},
                       {"hone list -g -a claude-code", "Your own, for one agent"}},
          .run = run};
}

}  // namespace hone::cli
