#pragma once

#include "action/load.hpp"
#include "author/build.hpp"
#include "author/destination.hpp"
#include "bundle/package.hpp"
#include "lint/linter.hpp"
#include "support/stamp.hpp"

namespace hone {

// One skill on its way through a build. Jobs share nothing, so each step can run for many at once.
class BuildJob {
 public:
  BuildJob(const SkillLocation& location, const BuildOptions& options, int64_t started);

  // Lints, plans, and finds out whether there is anything to do. Writes nothing. `actions` is for an action
  // skill.
  void prepare(lint::Linter& linter, lint::Linter& essential_linter, const action::Load* actions);
  void add(std::span<const Diagnostic> diagnostics);
  void take_bundle(Bundle bundle);
  void publish();

  const Skill& skill() const { return skill_; }
  const BuildResult& result() const { return result_; }
  BuildResult take_result() { return std::move(result_); }
  bool has_failed() const { return has_failed_; }
  bool needs_publishing() const { return !has_failed_ && !is_current_; }
  std::optional<BundleEntry> entry_to_bundle() const;

 private:
  void run_lint(lint::Linter& linter, lint::Linter& essential_linter);
  void take_actions(const action::Load& actions, lint::Linter& linter, lint::Linter& essential_linter);
  void refuse_bad_name();
  void choose_outputs();
  std::string recipe() const;
  void refuse_secrets(const Tree& tree);
  void write_outputs(const Tree& tree, const std::string& archive);
  void save_stamp(const Tree& tree);

  const BuildOptions& options_;
  int64_t started_;
  Skill skill_;
  PackagePlan plan_;

  std::optional<Stamp> stamp_;
  std::optional<Bundle> bundle_;
  BuildResult result_;
  bool has_failed_ = false;
  bool is_current_ = false;
};

}  // namespace hone
