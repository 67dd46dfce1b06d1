#pragma once

#include "eval/suite/suite.hpp"

namespace hone::eval {

inline constexpr size_t largest_fixture = size_t{512} << 20U;

struct Fixture {
  Tree files;
  std::vector<std::string> empty_folders;  // A repository is not one without its refs/.
};

// The case's folder and input files. A link is replaced by what it leads to. Throws for one that leads where
// the suite may not read, and past the limit of size.
Fixture read_fixture(const Case& subject, const Suite& suite);

}  // namespace hone::eval
