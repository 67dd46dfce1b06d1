#include "improve/project.hpp"

#include <set>

#include "skill/discovery.hpp"
#include "skill/skill_files.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/secrets.hpp"

namespace hone::improve {
namespace {

Error outside(std::string_view path) {
  return {ErrorCode::invalid_input,
          formatted("`{}` is outside the workspace, or a link that leads out of it", shortened(path, 200)),
          "only the user can choose another, with `hone mcp --workspace`"};
}

// Those of holdouts that are kept elsewhere are the user's own, and are passed over.
void add_judges_skills(std::set<Path>& folders, const eval::Case& subject, const Path& root) {
  for (const eval::Judge& judge : subject.judges) {
    for (const eval::SkillChoice& skill : judge.skills) {
      if (is_within(skill.folder, root)) folders.insert(skill.folder);
    }
  }
}

}  // namespace

Project::Project(const Path& root, const Path& holdout_folder, eval::Overrides grants)
    : root_(real_path(root)),
      holdout_folder_(holdout_folder.empty() ? Path() : real_path(holdout_folder)),
      grants_(std::move(grants)) {
  if (!is_folder(root_))
    throw Error(ErrorCode::not_found, formatted("there is no folder {}", display(root_)),
                "check --workspace");
  if (is_within(real_path(data_folder()), root_)) {
    throw Error(ErrorCode::usage,
                formatted("the workspace holds {}, where jobs and the holdouts' trials are hidden",
                          data_folder().native()),
                "give --workspace the folder of one project");
  }
  if (!holdout_folder_.empty() && is_within(holdout_folder_, root_))
    throw Error(ErrorCode::usage, "--holdout-dir is inside the workspace",
                "move it to where the agent does not look");
}

Path Project::jobs_folder() const {
  return data_folder() / "jobs" / quick_hash(root_.native());
}

Path Project::place(const Path& path) const {
  Path real = real_path(root_ / path);
  if (!is_within(real, root_)) throw outside(path.native());
  // A link that is left leads nowhere, so far.
  for (Path part = real; part != root_; part = part.parent_path()) {
    if (link_status_of(part).type == FileType::link) throw outside(path.native());
  }
  return real;
}

Path Project::existing(const std::string& path) const {
  Path real = place(path);
  if (is_taken(real)) return real;
  throw Error(ErrorCode::not_found, formatted("there is no `{}`", shortened(path, 200)),
              "paths start from " + root_.native());
}

std::string Project::relative(const Path& place) const {
  return is_within(place, root_) ? place.lexically_relative(root_) : place;
}

void Project::refuse_links_out(const Path& folder) const {
  for (const SkillFile& file : list_skill_files({.folder = place(folder)}, root_, Litter::skip).files) {
    if (file.standing == Standing::outside_link) throw outside(relative(folder / file.path));
  }
}

std::vector<SkillLocation> Project::skills(const std::string& path) const {
  const Path given = existing(path);
  const Path folder = given.filename() == skill_file_name ? given.parent_path() : given;
  std::vector<SkillLocation> found =
      is_folder(folder) ? discover_skills(folder, Search::nested) : std::vector<SkillLocation>();
  if (found.empty())
    throw Error(ErrorCode::not_found, formatted("there is no skill in `{}`", path),
                "give a folder that holds a SKILL.md");
  for (const SkillLocation& skill : found) {
    place(skill.file);
    if (!skill.is_loose) refuse_links_out(skill.folder);
  }
  return found;
}

eval::Suite Project::suite(const std::string& path) const {
  const Path file = place(eval::find_suite(existing(path)));
  eval::Suite suite = eval::load_suite(file, {.limit = root_, .holdout_folder = holdout_folder_});
  // The limit holds for all else, but a skill's own links are followed by other rules.
  std::set<Path> folders = {suite.root};
  for (const eval::SkillChoice& skill : suite.skills) folders.insert(skill.folder);
  for (const auto* cases : {&suite.cases, &suite.holdouts}) {
    for (const eval::Case& subject : *cases) add_judges_skills(folders, subject, root_);
  }
  for (const Path& folder : folders) refuse_links_out(folder);
  return suite;
}

}  // namespace hone::improve
