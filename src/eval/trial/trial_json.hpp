#pragma once

#include "eval/trial/trial.hpp"
#include "support/json.hpp"

namespace hone::eval {

// A row of `case_results`: skilled's fields, and hone's own under "hone".
Json trial_json(const Trial& trial);
// Reads skilled's rows too. Throws an Error for a row with no case or status.
Trial parse_trial(const nlohmann::json& row);

// As skill-creator writes them, in grading.json and benchmark.json.
Json expectations_json(const Trial& trial);
Json summary_json(const Trial& trial);

}  // namespace hone::eval
