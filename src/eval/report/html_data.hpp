#pragma once

#include "eval/verdict/pooled.hpp"

// The data of the HTML report, in the shapes that web/report/data.ts declares.
namespace hone::eval {

// All that shows before a case is opened. It names each trial by its index in the report.
Json page_overview(const Report& report, const Pooled& pooled);

Json page_spending(const Spending& spending);

// These two leave out the middle of a long text or list, and mark the place.
Json page_result(const Trial& trial, std::span<const std::string_view> idle_checks);
// Null if the trial was never saved.
Json page_evidence(const Path& home, const Trial& trial);

}  // namespace hone::eval
