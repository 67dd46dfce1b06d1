#pragma once

#include "eval/run/run.hpp"
#include "support/error.hpp"

// How a run went, for the commands and the MCP tools alike.
namespace hone::eval {

// Why it has no answer, if it has none. The arm without the skill has no say.
std::optional<Error> failure_of(const RunResult& result);

// result.json, and those of the other formats that lie beside it.
std::vector<Path> report_files(const Report& report);

Json tally_json(const Tally& tally);
// Without the cases.
Json estimate_json(const Estimate& estimate);

}  // namespace hone::eval
