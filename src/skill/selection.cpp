#include "skill/selection.hpp"

#include <set>

#include "support/files.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

Path default_place(const Path& start) {
  const auto workspace = find_workspace(start);
  if (workspace && is_folder(workspace->skills_folder)) return workspace->skills_folder;
  for (Path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_taken(folder / skill_file_name) || defines_actions(folder / action_file_name)) return folder;
    if (workspace && folder == workspace->root) return folder;
    if (is_taken(folder / ".git")) break;
  }
  return start;
}

// The whole of the workspace or skill around `start`, known by its files alone.
Path untrusted_place(const Path& start) {
  for (const std::string_view mark : {settings_name, skill_kits_settings_name, skill_file_name}) {
    if (const auto folder = nearest_folder_with(start, mark)) return *folder;
  }
  return start;
}

// Keeps the last part as it is: a host knows a linked skill by the link's name.
Path path_place(const Path& start, std::string_view operand) {
  while (operand.size() > 1 && operand.ends_with('/')) operand.remove_suffix(1);
  const Path path = start / operand;
  const bool is_dots = path.filename() == "." || path.filename() == ".." || !path.has_filename();
  return is_dots ? real_path(path) : real_path(path.parent_path()) / path.filename();
}

// A workspace stands for its skills.
Path skills_of(const Path& place) {
  const auto workspace = is_taken(place / skill_file_name) ? nullptr : open_workspace(place);
  return workspace && is_folder(workspace->skills_folder) ? workspace->skills_folder : place;
}

std::optional<Path> installed_place(const Path& project, const std::string& name) {
  for (const Path& base : {project, home_folder()}) {
    for (const char* folder : {".agents/skills", ".claude/skills"}) {
      if (is_taken(base / folder / name / skill_file_name)) return real_path(base / folder) / name;
    }
  }
  return std::nullopt;
}

Path place_of(const std::string& operand, const Path& start, Search kind) {
  if (kind == Search::untrusted && !operand.empty() && is_taken(start / operand))
    return path_place(start, operand);
  const bool may_be_name = !operand.empty() && !contains(operand, "/") && !operand.starts_with('.');
  const auto workspace = may_be_name ? find_workspace(start) : nullptr;
  const bool has_skills = workspace && is_folder(workspace->skills_folder);
  if (is_taken(start / operand / skill_file_name) && !operand.empty()) return path_place(start, operand);
  if (has_skills && is_folder(workspace->skills_folder / operand)) return workspace->skills_folder / operand;
  if (is_taken(start / operand) && !operand.empty()) return skills_of(path_place(start, operand));
  if (may_be_name && kind == Search::actions) {
    const Path lone = (has_skills ? workspace->skills_folder : start) / (operand + ".ts");
    if (defines_actions(lone)) return lone;
  }
  if (!may_be_name)
    throw Error(ErrorCode::not_found, formatted("`{}` does not exist", operand), "check the path");

  const auto skills = has_skills ? discover_skills(workspace->skills_folder, Search::outermost)
                                 : std::vector<SkillLocation>();
  std::vector<std::string_view> names;
  for (const SkillLocation& skill : skills) {
    if (names.emplace_back(base_name(skill.folder)) == operand) return skill.folder;
  }
  if (auto installed = installed_place(workspace ? workspace->root : start, operand)) return *installed;
  throw Error(ErrorCode::not_found, formatted("there is no skill or folder named `{}`", operand),
              names.empty() ? "give the path of a folder that holds a SKILL.md" : suggestion(operand, names));
}

// Any file of a skill stands for the skill, so that a commit hook can pass the files that changed.
std::vector<SkillLocation> skills_at(const Path& place, Search kind) {
  if (is_folder(place)) return discover_skills(place, kind);
  if (equal_ignoring_case(place.filename().native(), skill_file_name)) return {locate_skill_file(place)};
  const bool is_action_file = kind == Search::actions && defines_actions(place);
  if (is_action_file) return {locate_skill_file(place)};
  if (auto skill = skill_around(place)) return {std::move(*skill)};
  if (extension_of(place.native()) == ".md") return {locate_skill_file(place)};
  return {};
}

}  // namespace

std::vector<Path> searched_places(std::span<const std::string> operands, const Path& start, Search kind) {
  if (operands.empty()) return {kind == Search::untrusted ? untrusted_place(start) : default_place(start)};
  std::vector<Path> places(operands.size());
  std::ranges::transform(operands, places.begin(),
                         [&](auto& operand) { return place_of(operand, start, kind); });
  return places;
}

std::vector<SkillLocation> select_skills(std::span<const std::string> operands, const Path& start,
                                         Search kind) {
  std::vector<SkillLocation> selected;
  std::set<std::string> seen;
  for (const Path& place : searched_places(operands, start, kind)) {
    std::vector<SkillLocation> skills = skills_at(place, kind);
    if (skills.empty()) {
      throw Error(ErrorCode::not_found, formatted("there is no SKILL.md in or below {}", display(place)),
                  "give a skill's path, or make one with `hone new NAME`");
    }
    if (operands.size() <= 1) return skills;
    for (SkillLocation& skill : skills) {
      if (seen.insert(skill.file).second) selected.push_back(std::move(skill));
    }
  }
  return selected;
}

}  // namespace hone
