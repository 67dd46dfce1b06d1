#pragma once

#include "eval/suite/suite.hpp"

namespace hone::eval {

// What the user may change of a suite for one run. All that is empty is left as the suite has it.
struct Overrides {
  std::string engine;
  std::string runtime;  // none, docker or opensandbox.
  std::string provider;
  std::string model;
  std::string base_url;
  std::string api_key;
  std::string judge_model;
  sandbox::Variables engine_kwargs;
  sandbox::Variables runtime_kwargs;
  size_t parallelism = 0;
  bool adds_baseline = false;

  sandbox::Variables granted;
  std::vector<Path> readable;
  bool is_confined = true;
  Path workspace;  // A folder of the user's to work in, in place of a fresh one.
  bool keeps_workspace = false;
};

// Throws a usage error if they do not go with the suite. It calls nothing.
void apply_overrides(Suite& suite, const Overrides& overrides);

// Zero for no limit. Trials in flight when one is reached still finish.
struct Budget {
  double dollars = 0;
  uint64_t tokens = 0;
};

}  // namespace hone::eval
