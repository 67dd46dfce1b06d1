#pragma once

#include <string>
#include <vector>

#include "support/paths.hpp"

namespace hone::eval {

struct TriggerQuery {
  std::string text;
  bool should_trigger = false;
};

// The skill's own set, under one of the usual names. Throws if it has none.
Path find_trigger_queries(const Path& skill);

// Throws for a file that is not a list of {query, should_trigger}, or that says both of one query. A repeated
// query comes once.
std::vector<TriggerQuery> read_trigger_queries(const Path& file);

}  // namespace hone::eval
