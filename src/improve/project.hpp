#pragma once

#include "eval/run/options.hpp"
#include "skill/location.hpp"

namespace hone::improve {

// The folder that the server was started for. Every path that an agent gives goes through here, and each
// function throws for one that leaves it, by a link or otherwise.
class Project {
 public:
  // `holdout_folder` may be empty. `grants` are what the user allows trials, which no tool can widen.
  Project(const Path& root, const Path& holdout_folder, eval::Overrides grants);

  const Path& root() const { return root_; }
  const Path& holdout_folder() const { return holdout_folder_; }
  const eval::Overrides& grants() const { return grants_; }
  // Its jobs are kept outside it, where its agent's edits cannot reach them.
  Path jobs_folder() const;

  // A real path. It need not exist.
  Path place(const Path& path) const;
  Path existing(const std::string& path) const;
  std::string relative(const Path& place) const;

  // Those at or below a folder, or the one of a SKILL.md.
  std::vector<SkillLocation> skills(const std::string& path) const;
  // `path` is a suite's file, or a skill's folder.
  eval::Suite suite(const std::string& path) const;

 private:
  void refuse_links_out(const Path& folder) const;

  Path root_;
  Path holdout_folder_;
  eval::Overrides grants_;
};

}  // namespace hone::improve
