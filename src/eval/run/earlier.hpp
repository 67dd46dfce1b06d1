#pragma once

#include "eval/report/report.hpp"
#include "eval/run/laboratory.hpp"

// Trials of earlier runs that spare a run some of its own.
namespace hone::eval {

// Hosted models change under the same name, so older trials are not taken for today's.
inline constexpr std::chrono::days reuse_time{7};

// Throws if the home has no run of hone's.
RunPlan newest_plan(const Path& home);

// Each of these takes from `tasks` those that need no running, and gives their trials.

// Those that passed or failed. Throws if one was made with anything that has changed since.
std::vector<Trial> take_finished(Laboratory& laboratory, std::vector<Task>& tasks);

// Copies of recent trials with the same fingerprint, newest first and whatever their result. None is taken
// twice, or if it is among those `held`.
std::vector<Trial> take_reusable(Laboratory& laboratory, std::vector<Task>& tasks,
                                 std::span<const Trial> held);

// The trials of its iterations, newest first, until `enough` says so. Damaged ones are passed over.
void visit_earlier_trials(const Path& home, const std::function<bool(const Trial&)>& enough);

}  // namespace hone::eval
