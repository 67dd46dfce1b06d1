#pragma once

#include <string>
#include <vector>

#include "support/diagnostic.hpp"
#include "support/process.hpp"

namespace hone {

struct TestCase {
  enum class Status : uint8_t { passed, failed, skipped };

  std::string name;  // With those of the suites around it.
  Status status = Status::passed;
  double milliseconds = 0;
  std::string failure;  // With a stack of TypeScript lines.
};

struct TestFileResult {
  std::string path;
  std::vector<TestCase> cases;
  std::vector<Diagnostic> diagnostics;  // From compiling it.
  std::string output;                   // What it printed.

  size_t count(TestCase::Status status) const;
};

// Reads what sdk/harness/reporter.ts wrote. A run that ended badly, with no failed test to show for it, gets
// one; a file that does not use node:test counts as one test, named `name`.
std::vector<TestCase> read_test_cases(std::string_view events, const Outcome& outcome, std::string_view name);

}  // namespace hone
