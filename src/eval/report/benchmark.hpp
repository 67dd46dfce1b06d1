#pragma once

#include "eval/report/report.hpp"
#include "support/json.hpp"

// benchmark.json and benchmark.md, as skill-creator's viewer reads them.
namespace hone::eval {

// The `benchmark` of result.json, in skilled's shape.
Json benchmark_summary(const Report& report);
std::string benchmark_text(const Report& report);
std::string benchmark_markdown(const Report& report);

// eval_metadata.json, for the case of that number.
std::string metadata_text(const CaseTrials& trials, size_t number);

}  // namespace hone::eval
