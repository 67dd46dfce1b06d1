#pragma once

#include "agent/ready_skill.hpp"
#include "eval/run/options.hpp"
#include "eval/trial/trial.hpp"

namespace hone::eval {

// A skill, read once, as each trial's workspace gets it.
struct PackedSkill {
  std::string name;
  std::string target;
  Tree files;
};

// The skills that one side of a comparison has.
struct Arm {
  std::string name;
  std::vector<PackedSkill> skills;
  std::string tested;  // The name of the skill under test, if the arm has it.
  std::string digest;
};

// Builds what needs building, and leaves out the suite's own files. Throws for a skill that cannot be used.
PackedSkill pack_skill(const SkillChoice& choice, const Suite& suite);
// `tested` is the index of the skill under test, if there is one.
Arm make_arm(std::string name, std::vector<PackedSkill> skills, size_t tested = 0);
// The suite's skills. With `other_root`, another version of the skill under test takes its place.
Arm arm_with_skills(const Suite& suite, std::string name = std::string(with_skill),
                    const Path& other_root = {});
Arm arm_without_skills();

struct Task {
  const Case* subject = nullptr;
  const Arm* arm = nullptr;
  size_t repeat = 1;
  std::string folder;  // Where to save it, below the laboratory's home. Empty for nowhere.
  // The agent is stopped once it activates a skill, and nothing is graded but the case's gates.
  bool ends_at_activation = false;
};

// Carries out trials of one suite. Every call is safe from any thread.
class Laboratory {
 public:
  // The suite has had the overrides applied, and outlives this. Throws if an engine, a key, a variable or the
  // sandbox cannot be had, so that no trial starts.
  Laboratory(const Suite& suite, const Overrides& overrides, Path home);
  Laboratory(const Laboratory&) = delete;
  Laboratory& operator=(const Laboratory&) = delete;
  ~Laboratory();

  // Reads a case's fixtures and opens its judges, so that a fault in those shows before any model is paid.
  void prepare(const Case& subject);

  // With the suite's retries, graded, and saved. What goes wrong is an ERROR trial; it throws only if the
  // trial cannot be saved, and Interrupted.
  Trial perform(const Task& task);
  // Grades a saved trial again, in a workspace put back as the agent left it, and saves that as `task` says.
  Trial regrade(const Task& task, const Trial& saved, Evidence evidence);

  // As a trial of this would have. The first call may open a sandbox, to learn the engine's version.
  Fingerprint fingerprint(const Case& subject, const Arm& arm);

  const Suite& suite() const;
  const Path& home() const;
  // The engine and model, as resolved.
  const agent::EngineSettings& engine_settings() const;
  std::vector<std::string> caveats() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace hone::eval
