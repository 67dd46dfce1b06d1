#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "lint/baseline.hpp"
#include "lint/findings.hpp"
#include "lint/settings.hpp"
#include "skill/skill.hpp"

namespace hone::lint {

struct LintOptions {
  std::vector<const Host*> targets;  // In place of those in hone.yaml.
  bool essential_only = false;
  std::optional<Path> baseline;  // In place of the one in hone.yaml; empty for none.
};

// Runs the rules under each skill's settings. Safe to share between threads.
class Linter {
 public:
  explicit Linter(LintOptions options) : options_(std::move(options)) {}

  // The findings of the rules that look at one skill, levels settled and suppressions applied.
  std::vector<RuleFinding> find(const Skill& skill);
  // Settles levels, and removes what is switched off or suppressed.
  void settle(const Skill& skill, std::vector<RuleFinding>& findings);
  // Less those in the baseline, which are added to `accepted`.
  std::vector<Diagnostic> present(const Skill& skill, std::vector<RuleFinding> findings, size_t& accepted);
  std::vector<Diagnostic> check(const Skill& skill);

  const Settings& settings_for(const SkillLocation& skill) { return configuration_for(skill).settings; }
  // About the settings files read so far, each once.
  std::vector<Diagnostic> take_warnings();

 private:
  struct Configuration {
    Settings settings;
    std::optional<Baseline> baseline;
  };
  const Configuration& configuration_for(const SkillLocation& skill);

  LintOptions options_;
  std::mutex mutex_;
  std::map<std::pair<const Workspace*, std::string>, Configuration> configurations_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace hone::lint
