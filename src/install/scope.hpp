#pragma once

#include <span>
#include <string>
#include <vector>

#include "skill/agents.hpp"

namespace hone::install {

// A folder that agents read skills from.
struct AgentFolder {
  Path path;  // With links resolved, so that two names for one folder are one.
  std::vector<const Agent*> agents;
  bool exists = false;
};

// Where skills are installed: the project in the working directory, or the user's home.
class Scope {
 public:
  explicit Scope(bool is_global);

  bool is_global() const { return is_global_; }
  std::string_view name() const { return is_global_ ? "global" : "project"; }
  const Path& root() const { return root_; }
  Path lock_file() const;

  // The shared one comes first.
  std::span<const AgentFolder> folders() const { return folders_; }
  const Path& shared_folder() const { return folders_[0].path; }
  // Null for an agent that is unknown, or has none here.
  const AgentFolder* folder_of(std::string_view agent) const;

  // The ids that the words of --agent mean, sorted. Throws for an unknown one.
  std::vector<std::string> agents_named(std::span<const std::string> words) const;
  // Those that the user seems to have.
  std::vector<std::string> default_agents() const;

 private:
  bool is_wanted_here(const Agent& agent) const;

  bool is_global_;
  Path root_;
  std::vector<AgentFolder> folders_;
};

// A plain name such as skills/ may well be the project's own folder rather than an agent's.
bool has_plain_folder(const Agent& agent);

}  // namespace hone::install
