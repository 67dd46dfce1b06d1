#pragma once

#include "eval/report/report.hpp"
#include "support/json.hpp"

// The data of the HTML report, in the shapes that web/report/data.ts declares.
namespace hone::eval {

// All that shows before a case is opened. It names each trial by its index in the report.
Json page_overview(const Report& report);

Json page_spending(const Spending& spending);

// These two leave out the middle of a long text or list, and mark the place.
Json page_result(const Trial& trial);
// Null if the trial has none on disk.
Json page_evidence(const Path& home, const Trial& trial);

}  // namespace hone::eval
