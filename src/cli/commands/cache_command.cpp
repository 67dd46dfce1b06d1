#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Json as_json(const install::CachedSource& source) {
  Json skills = Json::array();
  for (const auto& [name, folder] : source.skills) skills.push_back({{"name", name}, {"folder", folder}});
  return {{"address", source.address},      {"ref", source.ref},
          {"revision", source.revision},    {"place", source.place},
          {"fetchedAt", source.fetched_at}, {"skills", std::move(skills)}};
}

void list(Console& console) {
  const install::CacheSummary cache = install::describe_cache();
  Json sources = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const install::CachedSource& source : cache.sources) {
    sources.push_back(as_json(source));
    rows.push_back({source.ref.empty() ? source.address : source.address + "#" + source.ref,
                    short_revision(source.revision), source.fetched_at,
                    counted(source.skills.size(), "skill")});
  }
  if (console.json) {
    return console.document({{"ok", true},
                             {"folder", cache.folder.native()},
                             {"bytes", cache.bytes},
                             {"sources", std::move(sources)}});
  }
  write_table(console.out, rows);
  console.note(formatted("{} in {}", size_text(cache.bytes), cache.folder.native()));
}

void clean(Console& console) {
  const uint64_t bytes = install::clean_cache(console_observer(console));
  if (console.json) return console.document({{"ok", true}, {"bytes", bytes}});
  console.verdict(true, "freed " + size_text(bytes));
}

Exit run(const Arguments& arguments, Console& console) {
  (arguments.operands[0] == "list" ? list : clean)(console);
  return Exit::yes;
}

}  // namespace

Command cache_command() {
  return {.name = "cache",
          .position = 190,
          .summary = "List or clean the cache of fetched sources",
          .operands = "SUBCOMMAND",
          .operand_choices = {"list", "clean"},
          .examples = {{"hone cache list", "What can be installed with --offline"},
                       {"hone cache clean", "Free the space; installed skills stay"}},
          .run = run};
}

}  // namespace hone::cli
