#pragma once

#include "eval/suite/document.hpp"

namespace hone::eval {

// Finds the files that a suite names. They may lie in the skill, or in the workspace or repository around it,
// and nowhere else: a suite must not hand a stranger's agent the user's other files.
class Places {
 public:
  // With a `limit`, they must lie in that folder as well.
  explicit Places(Path root, Path limit = {});

  const Path& root() const { return root_; }
  Places starting_from(Path root) const { return Places(std::move(root), limit_); }
  bool may_read(const Path& real) const;

  // Each throws an Error that points at the field.
  Path file(const Field& field) const;
  Path folder(const Field& field) const;
  // It may also lie beside the suite's own.
  Path skill(const Field& field) const;

 private:
  Path find(const Field& field, FileType type) const;
  bool is_past_limit(const Path& real) const;
  void check_limit(const Field& field, const Path& real) const;

  Path root_;
  Path limit_;
  Path boundary_;
};

// A path within an agent's workspace, in its plain form. Nothing if it leaves the workspace.
std::optional<std::string> path_in_workspace(std::string_view path);
// The same, or an Error that points at the field.
std::string workspace_path(const Field& field, std::string_view path);

bool is_skill_folder(const Path& folder);

}  // namespace hone::eval
