#pragma once

#include "eval/report/report.hpp"
#include "support/json.hpp"

namespace hone::eval {

inline constexpr std::string_view result_name = "result.json";

Json plan_json(const RunPlan& plan);
RunPlan parse_plan(const nlohmann::json& fields);

// The text of result.json.
std::string result_text(const Report& report);

// Reads a result.json or report.json, the one in a folder, or that of the newest run in a folder of
// iterations. For a run that was killed before it wrote one, it gathers the saved trials. Throws an Error
// that names the cause.
Report load_report(const Path& place);

}  // namespace hone::eval
