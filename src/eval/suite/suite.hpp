#pragma once

#include "agent/engine_settings.hpp"
#include "eval/suite/case.hpp"
#include "support/diagnostic.hpp"

namespace hone::eval {

struct Environment {
  sandbox::Settings sandbox;
  std::vector<std::string> setup_steps;
  std::string network_policy;
};

struct RetryPolicy {
  size_t most_retries = 0;
  bool on_timeout = false;
  bool on_error = false;
};

struct SimulatorSettings {
  model::Choice model;
  std::string protocol;
  std::chrono::seconds timeout{0};
};

// A case file that cannot be used. It stops only the runs that select it.
struct BrokenCase {
  std::string id;
  Diagnostic problem;
  bool is_holdout = false;

  // For a holdout it says only where, since the cause may quote it.
  Diagnostic discreet_problem() const;
};

// An eval.yaml or an evals.json, with its cases.
struct Suite {
  Path file;
  Path root;  // The skill's folder, from which the suite's paths start.
  std::string skill_name;
  Path limit;  // As in LoadOptions.

  Environment environment;
  agent::EngineSettings engine;
  std::vector<SkillChoice> skills;
  SimulatorSettings simulator;
  RetryPolicy retries;
  size_t parallelism = 1;
  bool has_baseline = false;
  std::vector<std::string> formats;

  Case defaults;
  std::vector<Case> cases;
  std::vector<Case> holdouts;  // Kept apart, so that nothing shows or runs them unasked.
  std::vector<BrokenCase> broken;
  std::vector<Diagnostic> warnings;
  std::vector<Path> own_files;  // Those that hold prompts or answers, which no agent may see.
};

// The suites that an operand means: a file, or those of a skill or a folder of skills, by path or name. No
// operand means the nearest at or above the working folder, else the workspace's. Throws if there is none.
std::vector<Path> find_suites(const std::string& operand);
// Throws too if there are several.
Path find_suite(const std::string& operand);

// That of one skill's folder, or in that folder itself.
std::optional<Path> suite_in(const Path& folder);

// The nearest skill at or above a suite's file.
std::optional<Path> skill_root_of(const Path& file);

struct LoadOptions {
  Path limit;  // If given, the suite may name nothing outside this folder.
  // If given, each case file in its subfolder that is named as the skill's folder is one more holdout.
  Path holdout_folder;
};

// Throws an Error with a diagnostic for a fault in the file itself. It calls no model, and runs nothing.
Suite load_suite(const Path& file, const LoadOptions& options = {});

// The cases whose ids match one of `include`, if there are any, and none of `exclude`. Throws if that is
// none, or if a broken one matches.
std::vector<const Case*> select_cases(const Suite& suite, std::span<const std::string> include,
                                      std::span<const std::string> exclude, bool wants_holdouts = false);

// The skill that the suite lies in, or else the first that it lists. Throws if it lists none.
const SkillChoice& tested_skill(const Suite& suite);

// For skill-creator's files, which name no engine, and are written for Claude Code.
void use_default_engine(Suite& suite);

// With the default limits, and nothing else.
Case plain_case();

inline constexpr std::string_view runtime_names[] = {"none", "docker", "opensandbox"};
sandbox::Backend backend_named(std::string_view type);

// Takes any spelling of an engine's name. Throws for an unknown one, unless the engine has custom settings.
void name_engine(agent::EngineSettings& engine, std::string_view name);

// Throws an Error that says why the environment's settings do not go together.
void check_environment(const Environment& environment);

}  // namespace hone::eval
