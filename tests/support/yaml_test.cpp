#include "support/yaml.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

using Type = YamlNode::Type;

std::string problem_of(const std::string& text) {
  return parse_yaml(text).problem.value_or(YamlProblem()).message;
}

TEST(Yaml, TypesScalarsByTheCoreSchema) {
  const std::pair<std::string_view, Type> cases[] = {
      {"1.10", Type::number},  {"0x1F", Type::number}, {"1.2.3", Type::string},  {"yes", Type::string},
      {"True", Type::boolean}, {"~", Type::null},      {"'true'", Type::string}, {"!!str 12", Type::string}};
  for (const auto& [text, type] : cases) EXPECT_EQ(parse_yaml(text).root.type, type) << text;
}

TEST(Yaml, GivesOffsetsInBytes) {
  const std::string text = "名前: é\r\nlist: [a, 表]\r\nlast: value\r\n";
  const YamlNode root = parse_yaml(text).root;
  EXPECT_EQ(root.find("list")->value.range.in(text), "[a, 表]");
  EXPECT_EQ(root.find("last")->key.range.in(text), "last");
}

TEST(Yaml, RefusesAnAliasBomb) {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 12; ++level) {
    text += formatted("a{0}: &a{0} [{1}]\n", level, join(std::vector(9, formatted("*a{}", level - 1)), ", "));
  }
  EXPECT_TRUE(contains(problem_of(text), "50,000 values"));
}

TEST(Yaml, RefusesDeepNesting) {
  EXPECT_TRUE(contains(problem_of(std::string(100'000, '[')), "nested"));
}

TEST(Yaml, QuotedTextReadsBackTheSame) {
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    const std::string text = random.text({"a", " ", ": ", " #", "\"", "'", "\\", "\n", "\t", "表", "["}, 12);
    const YamlDocument document = parse_yaml("key: " + yaml_quoted(text));
    ASSERT_FALSE(document.problem) << text;
    ASSERT_EQ(document.root.find("key")->value.text, text);
  }
}

}  // namespace
}  // namespace hone
