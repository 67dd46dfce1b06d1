#pragma once

#include "eval/report/report.hpp"
#include "eval/suite/suite.hpp"

// The folder of iterations that a suite's runs are saved in.
namespace hone::eval {

// SKILL-workspace, beside the skill.
Path default_home(const Suite& suite);

// The numbers of its iteration-N folders, in order.
std::vector<size_t> iterations_in(const Path& home, std::string_view prefix = "iteration-");

// Makes a folder that git ignores and that no search for skills enters. False if it was there.
bool create_report_folder(const Path& folder);

// Takes the next free iterations, one for each repeat, and saves the plan in each. No earlier one is touched,
// and runs that start together get different ones. Sets the plan's id, first iteration and start.
void claim_iterations(const Path& home, RunPlan& plan);

// The plan of an iteration. Nothing for one of skilled's.
std::optional<RunPlan> plan_of(const Path& iteration);
// Those of the plan's trials that have been saved, in a report's order.
std::vector<Trial> saved_trials(const Path& home, const RunPlan& plan);

std::string new_id();

}  // namespace hone::eval
