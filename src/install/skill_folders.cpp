#include "install/skill_folders.hpp"

#include <nlohmann/json.hpp>

#include "skill/location.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"

namespace hone::install {
namespace {

constexpr std::string_view collections[] = {"skills", "skills/.curated", "skills/.experimental",
                                            "skills/.system"};
// Fewer than in the table of agents, and fixed: a new agent must not change which skill a source gives.
constexpr std::string_view searched_agents =
    "agents claude cline codebuddy codex commandcode continue factory github goose grok iflow junie kilo "
    "kilocode kimchi kiro minimax mux neovate opencode openhands pi posit/assistant qoder roo trae windsurf "
    "zcode zencoder";
constexpr size_t largest_manifest = size_t{16} << 20U;

enum class Nested : uint8_t { skip, include };

void collect(Snapshot& snapshot, std::string_view folder, int depth, Nested nested,
             std::vector<std::string>& found) {
  throw_if_interrupted();
  for (const Entry& entry : snapshot.list(folder)) {
    if (entry.type != FileType::folder ||
        is_one_of(base_name(entry.path), {"node_modules", ".git", "dist", "build", "__pycache__"}))
      continue;
    const bool is_skill = snapshot.find(path_in(entry.path, skill_file_name)) != nullptr;
    if (is_skill) found.push_back(entry.path);
    if (depth > 1 && (!is_skill || nested == Nested::include))
      collect(snapshot, entry.path, depth - 1, nested, found);
  }
}

// No object if it is absent or unusable.
nlohmann::json read_manifest(Snapshot& snapshot, const std::string& path) {
  const Entry* file = snapshot.find(path);
  if (file == nullptr || file->type != FileType::file || file->size > largest_manifest) return nullptr;
  return nlohmann::json::parse(snapshot.read_one(*file), nullptr, false);
}

// A manifest's paths must start with "./" and stay inside.
std::optional<std::string> declared_path(std::string_view base, std::string_view declared) {
  std::vector<std::string_view> parts = split(declared, "/");
  std::erase(parts, ".");
  if (!declared.starts_with("./") || is_one_of("..", parts)) return std::nullopt;
  return path_in(base, join(parts, "/"));
}

void add_plugin(const nlohmann::json& plugin, const std::string& base, std::vector<std::string>& folders) {
  for (const std::string& skill : texts_at(plugin, "skills")) {
    const auto path = declared_path(base, skill);
    if (path && *path != base) folders.emplace_back(parent_of(*path));
  }
  folders.push_back(path_in(base, "skills"));
}

std::vector<std::string> plugin_collections(Snapshot& snapshot, const std::string& root) {
  std::vector<std::string> folders;
  const nlohmann::json market = read_manifest(snapshot, path_in(root, ".claude-plugin/marketplace.json"));
  const std::string plugin_root =
      market.contains("metadata") ? text_at(market["metadata"], "pluginRoot") : "";
  const auto base = declared_path(root, plugin_root.empty() ? "./" : plugin_root);
  if (base && market.contains("plugins")) {
    for (const nlohmann::json& plugin : market["plugins"]) {
      const auto folder = declared_path(*base, plugin.contains("source") ? text_at(plugin, "source") : "./");
      if (folder) add_plugin(plugin, *folder, folders);
    }
  }
  add_plugin(read_manifest(snapshot, path_in(root, ".claude-plugin/plugin.json")), root, folders);
  return folders;
}

}  // namespace

std::vector<std::string> usual_skill_folders(Snapshot& snapshot, const std::string& root) {
  std::vector<std::string> found;
  collect(snapshot, root, 1, Nested::skip, found);
  for (const std::string_view name : collections)
    collect(snapshot, path_in(root, name), 3, Nested::skip, found);
  for (const std::string_view agent : split(searched_agents, " "))
    collect(snapshot, path_in(root, formatted(".{}/skills", agent)), 3, Nested::skip, found);
  std::set<std::string> seen;
  for (const std::string& folder : plugin_collections(snapshot, root)) {
    if (seen.insert(folder).second) collect(snapshot, folder, 1, Nested::skip, found);
  }
  return found;
}

std::vector<std::string> all_skill_folders(Snapshot& snapshot, const std::string& root) {
  std::vector<std::string> found;
  collect(snapshot, root, 5, Nested::include, found);
  return found;
}

std::set<std::string> locked_names(Snapshot& snapshot) {
  const nlohmann::json lock = read_manifest(snapshot, "skills-lock.json");
  std::set<std::string> names;
  if (!lock.contains("skills")) return names;
  for (const auto& [name, entry] : lock["skills"].items()) names.insert(name);
  return names;
}

}  // namespace hone::install
