#pragma once

#include "eval/run/laboratory.hpp"
#include "eval/run/preparation.hpp"
#include "eval/trial/stage.hpp"

namespace hone::eval {

// One attempt at one task. What goes wrong makes its trial an ERROR.
class Attempt {
 public:
  Attempt(const Task& task, Preparation& preparation, Trial start);

  void perform(bool keeps_workspace);
  // The trial and the evidence are those of an earlier attempt.
  void regrade();

  Trial trial;
  Evidence evidence;
  Tree outputs;

 private:
  bool guarded(const std::function<void()>& step);
  Stage furnished_stage();
  void talk(agent::Conversation& conversation);
  void collect(sandbox::Sandbox& sandbox, const sandbox::FileTree& before,
               std::span<const std::string> patterns);
  void grade(sandbox::Sandbox& sandbox);

  const Task& task_;
  const Case& subject_;
  Preparation& preparation_;
  const PreparedCase& prepared_;
  Deadline deadline_;
  agent::Setup setup_;
};

}  // namespace hone::eval
