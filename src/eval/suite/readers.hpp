#pragma once

#include "eval/suite/places.hpp"
#include "eval/suite/suite.hpp"

// The parts of load_suite. Each throws an Error that points at the fault.
namespace hone::eval {

// What every reader needs. `suite` gains the files that hold answers.
struct Reading {
  const Places& places;
  Suite& suite;
};

std::vector<Check> read_gates(const Field& expect, Reading reading);
Check read_rule(const Field& entry);
Check read_condition(const Field& condition);
// Throws if it is no pattern of Go's syntax.
void check_pattern(const Field& field);

// Sets the case's judges from `judge` or `judges`. If the owner has neither, the case keeps those that it
// has.
void read_judges(const Field& owner, Reading reading, Case& subject);
std::vector<SkillChoice> read_skill_choices(const Field& skills, const Places& places);

std::vector<McpFixture> read_servers(const Field& mcp, Reading reading);

Case read_case(const Document& document, const Case& defaults, Reading reading);
// Adds it to the suite's cases, holdouts or broken ones. `read` may improve on `identity` before it throws.
void add_case(Suite& suite, BrokenCase& identity, const std::function<Case()>& read);

// Their paths start from that folder.
void read_holdouts_in(const Path& folder, Suite& suite);

void read_eval_yaml(Reading reading);
void read_evals_json(Reading reading);

}  // namespace hone::eval
