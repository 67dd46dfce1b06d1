#include "author/test_report.hpp"

#include <gtest/gtest.h>

namespace hone {
namespace {

size_t failures(std::initializer_list<std::string_view> events, const Outcome& outcome) {
  return TestFileResult{.cases = read_test_cases(join(events, "\n"), outcome, "file")}.count(
      TestCase::Status::failed);
}

constexpr std::string_view begin = R"({"type":"begin"})";
constexpr std::string_view passed = R"({"type":"case","name":"a","status":"passed"})";
constexpr std::string_view failed = R"({"type":"case","name":"b","status":"failed"})";
constexpr std::string_view end = R"({"type":"end"})";

TEST(TestReport, AFailedTestExplainsTheExitStatus) {
  EXPECT_EQ(failures({begin, passed, end}, {}), 0U);
  EXPECT_EQ(failures({begin, failed, end}, {.exit_code = 1}), 1U);
}

TEST(TestReport, AnyOtherBadEndingIsAFailure) {
  EXPECT_EQ(failures({begin, passed, end}, {.exit_code = 1}), 1U);
  EXPECT_EQ(failures({begin, passed, end}, {.exit_code = 137, .signal = 9}), 1U);
  EXPECT_EQ(failures({begin, passed, R"({"type":"ca)"}, {}), 1U);
  EXPECT_EQ(failures({}, {.exit_code = 1}), 1U);
}

}  // namespace
}  // namespace hone
