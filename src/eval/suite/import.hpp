#pragma once

#include "eval/suite/suite.hpp"

namespace hone::eval {

// Writes an evals.json as an eval.yaml, with cases/ and fixtures/ beside it, and returns the files, that one
// first. Throws, having written nothing, if a case is broken or a file is in the way.
std::vector<Path> import_suite(const Suite& suite, const Path& folder);

}  // namespace hone::eval
