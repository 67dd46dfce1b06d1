#include "author/destination.hpp"

#include <set>

#include "skill/selection.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

Path own_dist(const Skill& skill) {
  const Workspace* workspace = skill.location.workspace();
  const Path folder = real_path(skill.location.folder);
  if (workspace != nullptr && is_within(folder, workspace->root)) {
    return (workspace->is_skill_kits ? folder : workspace->root) / "dist";
  }
  return (is_within(current_folder(), folder) ? folder : current_folder()) / "dist";
}

Error source_in_the_way(const Path& target, const Path& source) {
  return {ErrorCode::in_the_way,
          formatted("writing {} would change the source folder {}", display(target), display(source)),
          "give --out a folder apart from your sources, such as dist or ~/.claude/skills"};
}

bool holds_source(const Path& folder) {
  return is_file(folder / entry_source) || is_file(folder / action_file_name);
}

// The skill or the shared code that a folder lies in, unless it is that skill's dist/.
std::optional<Path> source_around(const Path& folder) {
  for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (!is_file(above / skill_file_name)) continue;
    const bool is_output =
        folder == above / "dist" || (is_within(folder, above / "dist") && holds_source(above));
    return is_output ? std::nullopt : std::optional(above);
  }
  if (const auto workspace = find_workspace(folder)) {
    for (const Path& source : {workspace->skills_folder, workspace->shared_folder}) {
      if (source != workspace->root && is_within(folder, source)) return source;
    }
  }
  return std::nullopt;
}

// A copy whose frontmatter was edited past reading still counts: it goes to a backup either way.
bool is_copy_of(const Path& folder, const Skill& skill) {
  const Path file = folder / skill_file_name;
  if (!is_file(file)) return list_folder(folder).empty();
  const std::string name = load_skill({.folder = folder, .file = file}).name;
  return name.empty() || name == skill.name;
}

}  // namespace

std::vector<SkillLocation> select_sources(std::span<const std::string> operands, std::span<const Path> outs) {
  std::vector<SkillLocation> skills = select_skills(operands, current_folder(), Search::actions);
  const auto is_in_out = [&](const SkillLocation& skill) {
    return std::ranges::count(outs, real_path(parent_of(skill.folder))) > 0;
  };
  if (outs.empty()) return skills;
  std::set<std::string, std::less<>> elsewhere;
  for (const SkillLocation& skill : skills) {
    if (!is_in_out(skill)) elsewhere.emplace(base_name(skill.folder));
  }
  std::erase_if(skills, [&](const SkillLocation& skill) {
    return elsewhere.contains(base_name(skill.folder)) && is_in_out(skill);
  });
  return skills;
}

std::vector<Destination> destinations_for(const Skill& skill, std::span<const Path> outs) {
  std::vector<Destination> destinations;
  for (const Path& out : outs) destinations.push_back({.folder = real_path(out)});
  if (!outs.empty()) return destinations;
  // A dist/ that links elsewhere, say to an agent's folder, is not hone's to overwrite.
  const Path dist = own_dist(skill);
  if (link_status_of(dist).type == FileType::link) return {{.folder = real_path(dist)}};
  return {{.folder = dist, .foreign = Foreign::overwrite}};
}

void refuse_unless_free(const Destination& destination, const std::string& name, const Skill& skill) {
  for (Path folder = destination.folder; !is_folder(folder); folder = folder.parent_path()) {
    if (is_taken(folder))
      throw Error(ErrorCode::in_the_way, formatted("{} is not a folder", display(folder)),
                  "give --out a folder");
  }
  const Path target = destination.folder / name;
  const FileType type = status_of(target).type;
  const Path source = real_path(skill.location.folder);
  const Path reached = type == FileType::folder ? real_path(target) : target;
  if (is_within(source, reached)) throw source_in_the_way(target, source);
  if (type == FileType::folder && (holds_source(target) || is_taken(target / ".git"))) {
    throw source_in_the_way(target, reached);
  }
  if (destination.foreign == Foreign::overwrite) return;
  if (const auto around = source_around(destination.folder)) throw source_in_the_way(target, *around);

  const bool is_free =
      type == FileType::absent ||
      (name == skill.name ? type == FileType::folder && is_copy_of(target, skill) : type == FileType::file);
  if (is_free) return;
  throw Error(ErrorCode::in_the_way,
              formatted("{} is in the way, and is not a copy of the skill `{}`", display(target), skill.name),
              "move it, or give --out another folder");
}

}  // namespace hone
