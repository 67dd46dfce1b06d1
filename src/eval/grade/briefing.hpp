#pragma once

#include "eval/grade/checks.hpp"

namespace hone::eval {

// What a model judge is given.
struct Briefing {
  std::string prompt;
  Tree files;  // For its workspace. With none, it needs no tools.
};

Briefing brief_judge(const Judge& judge, const Work& work);

// One assertion for each criterion. Throws an Error that says what is wrong with the reply.
std::vector<Assertion> read_verdicts(std::string_view reply, std::span<const std::string> criteria,
                                     const Briefing& briefing);

}  // namespace hone::eval
