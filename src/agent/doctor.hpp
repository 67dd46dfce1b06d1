#pragma once

#include <string>
#include <vector>

namespace hone::agent {

// One thing on this machine that some command of hone needs.
struct Checkup {
  std::string name;
  std::string needed_for;
  bool is_present = false;
  std::string detail;  // Its version and place, or what is wrong.
  std::string remedy;
};

// It starts no agent, and calls no model.
std::vector<Checkup> check_this_machine();

}  // namespace hone::agent
