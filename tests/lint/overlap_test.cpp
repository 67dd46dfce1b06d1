#include "lint/overlap.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/format.hpp"

namespace hone::lint {
namespace {

bool compete(Described first, Described second) {
  const Described both[] = {first, second};
  return !find_overlaps(both, 0.65).empty();
}

TEST(Overlap, FindsRewordingsInAnyScript) {
  EXPECT_TRUE(compete(
      {"one", "Extracts text and tables from PDF files. Use when the user asks to read a PDF document."},
      {"two", "Extracts text and tables from PDF files. Use when the user wants to read a PDF document."}));
  EXPECT_TRUE(compete({"one", "从文档中提取文本和表格，当用户要求读取文档内容时使用"},
                      {"two", "从文档中提取文本和表格，当用户要求读取文档内容时调用"}));
}

TEST(Overlap, LeavesSkillsThatNameTheirOwnSubjects) {
  EXPECT_FALSE(compete(
      {"deploy-java",
       "Deploys a Java service to the cluster. Use when the user asks to ship or release a service."},
      {"deploy-rust",
       "Deploys a Rust service to the cluster. Use when the user asks to ship or release a service."}));
}

TEST(Overlap, FindsOneCopyAmongThousands) {
  Random random(9);
  std::vector<std::string> texts(3000);
  for (std::string& text : texts) {
    for (int word = 0; word < 15; ++word) text += formatted("w{} ", random.below(2000));
  }
  texts.push_back(texts[17]);
  std::vector<Described> skills(texts.size());
  for (size_t index = 0; index < texts.size(); ++index) skills[index].description = texts[index];
  const std::vector<Overlap> overlaps = find_overlaps(skills, 0.65);
  ASSERT_EQ(overlaps.size(), 1U);
  EXPECT_EQ(overlaps[0].earlier, 17U);
  EXPECT_EQ(overlaps[0].later, 3000U);
}

}  // namespace
}  // namespace hone::lint
