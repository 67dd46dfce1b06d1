#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "lint/report.hpp"
#include "support/paths.hpp"

namespace hone::lint {

// Findings that a repository has accepted for now. The file, of format version 1, is
//   {"version": 1, "findings": [{"path": ..., "rule": ..., "message": ..., "count": ...}]}
// with paths relative to its own folder. It holds no line numbers, and counts in messages are not compared,
// so that editing a file does not bring its findings back.
class Baseline {
 public:
  explicit Baseline(const Path& file);

  // Removes the accepted findings, and says how many there were.
  size_t remove_accepted(std::vector<Diagnostic>& diagnostics) const;

 private:
  std::map<std::string, size_t> accepted_;
};

// Records the errors and warnings, and says how many. Entries of other skills and other rules than those that
// were checked stay. Refuses to replace a file that is not a baseline.
size_t write_baseline(const Path& file, const Report& report);

}  // namespace hone::lint
