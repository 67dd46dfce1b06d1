#pragma once

#include "support/json.hpp"
#include "support/paths.hpp"

// skill-creator's evals.json, and the dialects of it that public collections use.
namespace hone::eval {

// Each case as a document of schema v1alpha1, with its input files under "files". Throws an Error if the file
// as a whole is of no known dialect.
std::vector<Json> convert_evals_json(const Path& file, std::string_view skill_name);

}  // namespace hone::eval
