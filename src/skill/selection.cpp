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
    if (is_taken(folder / skill_file_name)) return folder;
    if (workspace && folder == workspace->root) return folder;
    if (is_taken(folder / ".git")) break;
  }
  return start;
}

// Keeps the last part as it is: a host knows a linked skill by the link's name.
Path path_place(const Path& start, std::string_view operand) {
  while (operand.size() > 1 && operand.ends_with('/')) operand.remove_suffix(1);
  const Path path = start / operand;
  const bool is_dots = path.filename() == "." || path.filename() == ".." || !path.has_filename();
  const Path place = is_dots ? real_path(path) : real_path(path.parent_path()) / path.filename();
  const auto workspace = open_workspace(place);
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

Path place_of(const std::string& operand, const Path& start) {
  const bool may_be_name = !operand.empty() && !contains(operand, "/") && !operand.starts_with('.');
  const auto workspace = may_be_name ? find_workspace(start) : nullptr;
  const bool has_skills = workspace && is_folder(workspace->skills_folder);
  if (is_taken(start / operand / skill_file_name) && !operand.empty()) return path_place(start, operand);
  if (has_skills && is_folder(workspace->skills_folder / operand)) return workspace->skills_folder / operand;
  if (is_taken(start / operand) && !operand.empty()) return path_place(start, operand);
  if (!may_be_name)
    throw Error(ErrorCode::not_found, formatted("`{}` does not exist", operand), "check the path");

  const auto skills =
      has_skills ? discover_skills(workspace->skills_folder, Nested::skip) : std::vector<SkillLocation>();
  std::vector<std::string_view> names;
  for (const SkillLocation& skill : skills) {
    if (names.emplace_back(base_name(skill.folder)) == operand) return skill.folder;
  }
  if (auto installed = installed_place(workspace ? workspace->root : start, operand)) return *installed;
  throw Error(ErrorCode::not_found, formatted("there is no skill or folder named `{}`", operand),
              names.empty() ? "give the path of a folder that holds a SKILL.md" : suggestion(operand, names));
}

// Any file of a skill stands for the skill, so that a commit hook can pass the files that changed.
std::vector<SkillLocation> skills_at(const Path& place, Nested nested) {
  if (is_folder(place)) return discover_skills(place, nested);
  if (equal_ignoring_case(place.filename().native(), skill_file_name)) return {locate_skill_file(place)};
  for (Path folder = place.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_taken(folder / skill_file_name)) return {locate_skill_file(folder / skill_file_name)};
  }
  if (extension_of(place.native()) == ".md") return {locate_skill_file(place)};
  return {};
}

}  // namespace

std::vector<Path> searched_places(std::span<const std::string> operands, const Path& start) {
  if (operands.empty()) return {default_place(start)};
  std::vector<Path> places(operands.size());
  std::ranges::transform(operands, places.begin(), [&](auto& operand) { return place_of(operand, start); });
  return places;
}

std::vector<SkillLocation> select_skills(std::span<const std::string> operands, const Path& start,
                                         Nested nested) {
  std::vector<SkillLocation> selected;
  std::set<std::string> seen;
  for (const Path& place : searched_places(operands, start)) {
    std::vector<SkillLocation> skills = skills_at(place, nested);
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
