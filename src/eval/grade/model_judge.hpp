#pragma once

#include "eval/grade/checks.hpp"
#include "eval/trial/stage.hpp"

namespace hone::eval {

// An engine that judges, with the skills that it is to have.
struct Panel {
  const agent::Engine* engine = nullptr;
  const Environment* environment = nullptr;
  bool is_builtin = false;
  std::vector<PackedSkill> skills;
};

// The judge has a sandbox of its own, where nothing that the agent left can instruct it. It gets one chance
// to mend a malformed reply. Its prompt and replies are added to `outputs`, below judge/.
Grading judge_by_model(const Judge& judge, const Panel& panel, const Work& work, Deadline deadline,
                       Spending& spent, Tree& outputs);

}  // namespace hone::eval
