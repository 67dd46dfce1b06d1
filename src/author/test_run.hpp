#pragma once

#include <functional>
#include <span>

#include "author/test_report.hpp"
#include "support/error.hpp"

namespace hone {

struct TestRun {
  size_t test_files = 0;
  std::vector<TestFileResult> files;  // The test files, then each skill's check that its bundle starts.

  size_t count(TestCase::Status status) const;
};

struct TestEvents {
  std::function<void(const TestFileResult&)> file_finished;  // One call at a time, in order of finishing.
  std::function<void(const Path&)> file_is_slow;
  std::function<void(const TestRun&)> run_finished;
  std::function<void(const Error&)> failed;  // Only while watching.
};

// Bundles each test file and runs it in a Node of its own, several at once.
TestRun run_tests(std::span<const std::string> operands, const TestEvents& events);

// Runs them again after each change, until interrupted.
[[noreturn]] void watch_tests(std::span<const std::string> operands, const TestEvents& events);

}  // namespace hone
