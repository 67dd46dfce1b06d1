#include "agent/ready_skill.hpp"

#include "author/build.hpp"
#include "skill/discovery.hpp"
#include "skill/skill.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace hone::agent {
namespace {

// Outside a workspace, a bundle beside the source is what its author published.
bool needs_building(const Skill& skill) {
  const bool is_published = skill.location.workspace() == nullptr && skill.location.action_source.empty() &&
                            is_file(path_in(skill.location.folder, entry_bundle));
  return skill.has_entry() && !is_published;
}

SkillLocation built(const SkillLocation& location) {
  const Path out = real_path(cache_folder()) / "ready-1" / quick_hash(real_path(location.folder).native());
  const BuildResult result =
      Builder({.outs = {out}, .archive_extension = "", .linting = Linting::skip}).build({&location, 1}).at(0);
  if (result.error) throw Error(*result.error);
  const auto fault = std::ranges::find(result.diagnostics, Level::error, &Diagnostic::level);
  if (result.status == BuildResult::Status::failed && fault != result.diagnostics.end()) throw Error(*fault);
  return locate_skill_file(result.folders.at(0) / skill_file_name);
}

void refuse_unusable(const Skill& skill) {
  const std::string file = display_path(skill.location.file);
  if (skill.unreadable) {
    throw Error(ErrorCode::invalid_input, formatted("{}: {}", file, skill.unreadable->cause),
                skill.unreadable->hint);
  }
  if (skill.description.empty()) {
    throw Error(
        ErrorCode::invalid_input,
        formatted("{} has no {}", file, skill.frontmatter.has_fields() ? "description" : "valid frontmatter"),
        formatted("see what is wrong with `hone lint {}`", display_path(skill.location.folder)));
  }
}

}  // namespace

Tree ReadySkill::read_members() const {
  Tree tree;
  for (const SkillFile& file : files) {
    if (file.standing == Standing::member)
      tree.push_back({file.path, read_file(file.source), file.status.executable});
  }
  return tree;
}

PlacedSkill ReadySkill::placed_at(std::string place) const {
  PlacedSkill placed{.name = name, .folder = std::move(place), .source = source};
  for (const SkillFile& file : files) {
    if (file.standing == Standing::member) placed.files.push_back(file.path);
  }
  return placed;
}

ReadySkill make_ready(const SkillLocation& location) {
  Skill skill = load_skill(location);
  if (needs_building(skill)) skill = load_skill(built(location));
  refuse_unusable(skill);
  const Path folder = real_path(skill.location.folder);
  // The name becomes that of a folder.
  const bool is_usable = !skill.name.empty() && !contains(skill.name, "/") && !skill.name.starts_with('.');
  return {.name = is_usable ? skill.name : folder.filename().native(),
          .folder = folder,
          .source = std::move(skill.source),
          .files = list_skill_files(skill.location, boundary_of(skill.location), Litter::skip).files};
}

}  // namespace hone::agent
