#include "author/adopt.hpp"

#include <nlohmann/json.hpp>

#include "skill/workspace.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/regex.hpp"
#include "support/replace.hpp"

namespace hone {
namespace {

// Only where it is the command, and with any runner in front: `npx hone` or `pnpm add hone` would fetch the
// unrelated package of that name.
std::string calling_hone(const std::string& script) {
  static const Regex call(
      R"((?:\A|[;&|(]|(?<=\s)['"])\s*+(?:cross-env\s+)?(?:\w+=\S*\s+)*+\K)"
      R"((?:(?:npx|pnpx|bunx|p?npm exec|pnpm dlx|pnpm|yarn)\s+(?:(?:-y|--yes|--no-install|--)\s+)*+)?)"
      R"(skill-kits(?:@\S+)?(?=\s|\z))");
  std::vector<Edit> edits;
  for (const Match& match : call.find_all(script))
    edits.push_back({.range = match.range, .replacement = "hone"});
  return apply_edits(script, edits);
}

std::string with_scripts_calling_hone(const Path& path) {
  const nlohmann::json manifest = read_json_file(path);
  std::string source = read_file(path);
  if (!manifest.contains("scripts")) return source;
  static const Regex opening(R"("scripts"\s*+:\s*+\{)");
  static const Regex entry(R"(\G\s*+,?\s*+"(?:[^"\\]++|\\.)*+"\s*+:\s*+("(?:[^"\\]++|\\.)*+"))");
  std::vector<Edit> edits;
  for (auto match = opening.find(source); match && (match = entry.find(source, match->range.end));) {
    const nlohmann::json text = nlohmann::json::parse(match->groups[0].in(source), nullptr, false);
    if (!text.is_string()) continue;
    if (const std::string script = calling_hone(text); script != text.get<std::string>()) {
      edits.push_back({.range = match->groups[0], .replacement = json_quoted(script)});
    }
  }
  return apply_edits(source, edits);
}

}  // namespace

Scaffold adopt_workspace(const Path& folder) {
  const auto workspace = find_workspace(folder);
  if (!workspace || !workspace->is_skill_kits) {
    throw Error(ErrorCode::not_found, formatted("{} is not in a skill-kits workspace", display(folder)),
                "one has packages/skills/ beside pnpm-workspace.yaml or .skillkitrc.json");
  }
  std::vector<Path> packages = {workspace->root, workspace->shared_folder};
  if (is_folder(workspace->skills_folder)) {
    for (const FolderEntry& entry : list_folder(workspace->skills_folder))
      packages.push_back(workspace->skills_folder / entry.name);
  }
  // All are read before any is written, so that one that does not parse stops the command with nothing
  // changed.
  std::vector<std::pair<Path, std::string>> changes;
  for (const Path& package : packages) {
    const Path path = package / "package.json";
    if (!is_file(path)) continue;
    if (std::string adopted = with_scripts_calling_hone(path); adopted != read_file(path))
      changes.emplace_back(path, std::move(adopted));
  }
  Scaffold scaffold{.folder = workspace->root};
  for (const auto& [path, content] : changes) {
    rewrite_file(path, content);
    scaffold.written.push_back(path.lexically_relative(workspace->root));
  }
  return scaffold;
}

}  // namespace hone
