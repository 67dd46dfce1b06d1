#pragma once

#include "eval/grade/model_judge.hpp"

namespace hone::eval {

struct Grader {
  const Case& subject;
  std::span<const Panel> panels;  // One for each of the case's judges. Only a model judge's is used.
  sandbox::Sandbox& sandbox;
  std::string_view skill;
  Deadline deadline;
  const Scrubber& scrubber;
  Tree& outputs;  // Gets what each model judge was asked, and what it said.

  // Sets the trial's gates, grading, judges and status. If a judge fails, that is recorded, and its Error
  // thrown.
  void grade(Trial& trial, const Evidence& evidence) const;
};

}  // namespace hone::eval
