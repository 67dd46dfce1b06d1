#pragma once

#include "eval/suite/case.hpp"
#include "eval/trial/scrubber.hpp"

namespace hone::eval {

// What an agent did, as a grader sees it.
struct Work {
  const Trial& trial;
  const Evidence& evidence;
  sandbox::Sandbox& sandbox;
  std::string_view skill;  // The name of the one under test.
  // The trial's replies are as they were said, so that a check finds a key in them. The evidence has none.
  const Scrubber& scrubber;
};

// Why a check of substrings or patterns fails on the text. Empty if it holds.
std::string text_fault(const Check& check, std::string_view text);

std::vector<Assertion> check_gates(std::span<const Check> gates, const Work& work);
Grading judge_by_rules(const Judge& judge, const Work& work);

}  // namespace hone::eval
