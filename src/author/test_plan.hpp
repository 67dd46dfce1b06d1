#pragma once

#include <span>
#include <string>
#include <vector>

#include "author/source_watch.hpp"
#include "bundle/bundler.hpp"

namespace hone {

struct PlannedTest {
  BundleEntry entry;
  std::optional<size_t> skill;  // Its index among TestPlan::skills.
};

struct TestPlan {
  std::vector<PlannedTest> tests;
  std::vector<BundleEntry> skills;                           // The src/main.ts of those that have one.
  Folders folders;                                           // For --watch.
  std::vector<std::shared_ptr<const Workspace>> workspaces;  // The entries point into these.
};

// An operand is a skill as for any command, a test file, or the folder of the shared code.
// With no operands, or a workspace for one, the shared code's tests are included.
TestPlan plan_tests(std::span<const std::string> operands);

}  // namespace hone
