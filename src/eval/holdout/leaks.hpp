#pragma once

#include "eval/trial/arm.hpp"

namespace hone::eval {

// How many holdouts are no longer unseen. Which ones would say too much.
struct Leaks {
  size_t into_skill = 0;  // A passage of theirs is in a file of the arm's skills.
  size_t into_cases = 0;  // An ordinary case has the same prompt and files.

  bool any() const { return into_skill + into_cases > 0; }
};

// Letter case, spacing and punctuation make no difference. A passage that an ordinary case has too is no
// secret.
Leaks find_leaks(const Suite& suite, const Arm& arm);

}  // namespace hone::eval
