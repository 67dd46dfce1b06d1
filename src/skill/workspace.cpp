#include "skill/workspace.hpp"

#include "support/files.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

constexpr size_t settings_version = 1;

// Settings may come with a stranger's repository, so they cannot point outside it.
Path folder_setting(const Workspace& workspace, const YamlNode& value) {
  Path folder = real_path(workspace.root / workspace.settings.text(value));
  if (!is_within(folder, workspace.root)) {
    throw workspace.settings.error_at(value.range, "this folder is outside the workspace",
                                      "give a path below the folder of hone.yaml");
  }
  return folder;
}

void read_settings(Workspace& workspace) {
  constexpr std::string_view top_keys[] = {"version", "skills", "shared", "build", "lint"};
  constexpr std::string_view build_keys[] = {"exclude"};
  const SettingsFile& file = workspace.settings;
  if (const YamlEntry* version = file.root().find("version");
      version != nullptr && file.count(version->value) != settings_version) {
    throw file.error_at(version->value.range,
                        formatted("this hone reads version {} of hone.yaml", settings_version),
                        "upgrade hone");
  }
  for (const auto& [key, value] : file.entries(file.root(), top_keys)) {
    if (key.text == "skills") workspace.skills_folder = folder_setting(workspace, value);
    if (key.text == "shared") workspace.shared_folder = folder_setting(workspace, value);
    if (key.text != "build") continue;
    for (const YamlEntry& exclude : file.entries(value, build_keys))
      workspace.excluded = file.texts(exclude.value);
  }
}

}  // namespace

std::shared_ptr<const Workspace> open_workspace(const Path& folder) {
  const bool has_settings = is_taken(folder / settings_name);
  const bool is_skill_kits =
      is_folder(folder / "packages") &&
      (is_file(folder / skill_kits_settings_name) ||
       (is_file(folder / "pnpm-workspace.yaml") && is_folder(folder / "packages/skills")));
  if (!has_settings && !is_skill_kits) return nullptr;

  const Path root = real_path(folder);
  const Path packages = is_skill_kits ? root / "packages" : root;
  auto workspace = std::make_shared<Workspace>(Workspace{.root = root,
                                                         .skills_folder = packages / "skills",
                                                         .shared_folder = packages / "shared",
                                                         .is_skill_kits = is_skill_kits});
  if (has_settings) {
    workspace->settings = SettingsFile(root / settings_name);
    read_settings(*workspace);
  }
  return workspace;
}

std::shared_ptr<const Workspace> find_workspace(const Path& folder) {
  for (Path candidate = folder;; candidate = candidate.parent_path()) {
    if (auto workspace = open_workspace(candidate)) return workspace;
    if (!candidate.has_relative_path()) return nullptr;
  }
}

}  // namespace hone
