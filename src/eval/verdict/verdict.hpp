#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/json.hpp"

namespace hone::eval {

// What `compare`, `gate` and `triggers` come to.
struct Verdict {
  enum class Kind : uint8_t { passed, failed, undecided };

  Kind kind = Kind::undecided;
  std::string message;
  std::string hint;                // The next step, or how far to trust it.
  std::vector<std::string> cases;  // For a gate or triggers that failed: those to look at.
};

// The fields that their documents start with: ok, verdict, message and hint.
Json verdict_json(const Verdict& verdict);

// The form that result.json keeps.
Json stored_verdict(const Verdict& verdict);
Verdict parse_verdict(const nlohmann::json& fields);

}  // namespace hone::eval
