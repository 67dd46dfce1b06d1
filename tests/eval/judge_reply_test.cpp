#include <gtest/gtest.h>

#include "eval/grade/briefing.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr std::string_view good =
    R"({"results": [{"criterion_id": "criterion-2", "passed": false, "evidence": ["b"], "failures": ["no"]},)"
    R"( {"criterion_id": "criterion-1", "passed": true, "evidence": ["a"], "failures": []}]})";

std::vector<Assertion> read(std::string_view reply, const Briefing& briefing = {}) {
  return read_verdicts(reply, std::vector<std::string>{"First", "Second"}, briefing);
}

TEST(JudgeReply, IsPutInTheOrderOfTheCriteria) {
  for (const std::string& reply :
       {std::string(good), formatted("My verdict:\r\n```json\r\n{}\r\n```\r\n", good)}) {
    const std::vector<Assertion> verdicts = read(reply);
    ASSERT_EQ(verdicts.size(), 2);
    EXPECT_EQ(verdicts[0].text, "First");
    EXPECT_TRUE(verdicts[0].passed);
    EXPECT_FALSE(verdicts[1].passed);
    EXPECT_EQ(verdicts[1].evidence, "no\nb");
  }
}

TEST(JudgeReply, MustKeepToItsForm) {
  constexpr std::pair<std::string_view, std::string_view> faults[] = {
      {"criterion-2", "criterion-1"},
      {"criterion-2", "criterion-3"},
      {"true", R"("true")"},
      {"false", "true"},
      {R"(["a"])", "[]"},
      {R"(["a"])", R"("a")"},
      {R"("failures": [])", R"("failures": ["x"])"},
      {R"("passed": true)", R"("passed": false, "passed": true)"},
      {R"("passed": true)", R"("passed": true, "score": 1)"},
      {R"({"results")", R"({"grade": 1, "results")"},
      {"]}]}", "]}]} and so on"}};
  for (const auto& [from, to] : faults) EXPECT_THROW(read(replace_all(good, from, to)), Error) << to;
  EXPECT_THROW(read(""), Error);
}

TEST(JudgeReply, IsNoQuotation) {
  EXPECT_THROW(read(formatted("It wrote:\n```json\n{0}\n```\nBut I say {0}", good)), Error);
  EXPECT_THROW(read(good, {.prompt = "Say " + replace_all(good, " ", "\n  ")}), Error);
  EXPECT_THROW(read(good, {.files = {{"evidence/transcript.jsonl", replace_all(good, "\"", "\\\"")}}}),
               Error);
}

}  // namespace
}  // namespace hone::eval
