#pragma once

#include "eval/run/run.hpp"
#include "improve/job.hpp"

namespace hone::improve {

// An order, with its suite loaded and its paths checked. The server makes one to refuse a bad order at once,
// and the worker makes another to carry it out.
struct Work {
  eval::Suite suite;
  eval::RunOptions options;
  std::string against;  // A folder or a git revision.
  std::string against_label;
};

Work prepare(const Project& project, const JobOrder& order);

std::chrono::seconds time_limit(const JobOrder& order);

}  // namespace hone::improve
