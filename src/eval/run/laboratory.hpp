#pragma once

#include "eval/run/options.hpp"
#include "eval/trial/arm.hpp"

namespace hone::eval {

struct Task {
  const Case* subject = nullptr;
  const Arm* arm = nullptr;
  size_t repeat = 1;
  std::string folder;  // Where to save it, below the laboratory's home. Empty for nowhere.
  // The agent is stopped once it activates the skill under test, or has gone far without it.
  bool ends_at_activation = false;
};

// Carries out trials of one suite. Every call is safe from any thread.
class Laboratory {
 public:
  // The suite has had the overrides applied, and outlives this. Throws if an engine has no key or model.
  Laboratory(const Suite& suite, const Overrides& overrides, Path home);
  Laboratory(const Laboratory&) = delete;
  Laboratory& operator=(const Laboratory&) = delete;
  ~Laboratory();

  // Throws if this machine lacks the sandbox or the engine, so that no trial starts.
  void check_engine();
  // Reads a case's fixtures and opens its judges, so that a fault in those shows before any model is paid.
  void prepare(const Case& subject);

  // With the suite's retries, graded, and saved. What goes wrong is an ERROR trial; it throws only if the
  // trial cannot be saved, and Interrupted.
  Trial perform(const Task& task);
  // Grades a saved trial again, in a workspace put back as the agent left it, and saves that as `task` says.
  Trial regrade(const Task& task, const Trial& saved, Evidence evidence, Tree outputs);

  // As a trial of this would have. The first call may open a sandbox, to learn the engine's version.
  Fingerprint fingerprint(const Case& subject, const Arm& arm);

  Fingerprint fingerprint_without_version(const Case& subject, const Arm& arm);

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
