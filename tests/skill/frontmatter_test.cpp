#include "skill/frontmatter.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "skill/skill.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

using State = Frontmatter::State;

Skill skill_with(const std::string& fields) {
  return parse_skill({}, "---\n" + fields + "\n---\nBody\n");
}

TEST(Frontmatter, ReadsTheSameHoweverTheFileWasSaved) {
  const std::string clean = "---\nname: demo\ndescription: >\n  Two\n  lines\n---\nBody\n";
  for (const std::string& source : {std::string(byte_order_mark) + clean, replace_all(clean, "\n", "\r\n"),
                                    "\n\n" + clean, replace_all(clean, "---\n", "--- \n")}) {
    const Skill skill = parse_skill({}, source);
    EXPECT_EQ(skill.name, "demo");
    EXPECT_EQ(skill.description, "Two lines");
    EXPECT_EQ(trim(skill.body()), "Body");
  }
}

TEST(Frontmatter, TakesAValueThatLacksQuotesAsItWasMeant) {
  const std::pair<std::string, std::string> cases[] = {
      {"Use when: asked", "Use when: asked"},
      {"Use when:", "Use when:"},
      {"[beta] Converts", "[beta] Converts"},
      {"@mentions people", "@mentions people"},
      {R"("Say "hi" back")", "Say \"hi\" back"},
      {"First line\n  Use when: asked", "First line Use when: asked"},
      {"Fixes: bug #4", "Fixes: bug #4"},
      {"Fixes: bugs # a comment", "Fixes: bugs"}};
  for (const auto& [written, meant] : cases) {
    const Skill skill = skill_with("description: " + written + "\nname: demo");
    EXPECT_EQ(skill.description, meant);
    EXPECT_EQ(skill.name, "demo");
  }
}

TEST(Frontmatter, DoesNotGuessWhereTheIntentIsUnclear) {
  for (const char* fields :
       {"name: demo\n  description: indented", "description: \"never closed", "tags: [a, b"}) {
    EXPECT_EQ(skill_with(fields).frontmatter.state, State::invalid) << fields;
  }
}

TEST(Frontmatter, QuotingWhatWasRepairedGivesValidYamlOfTheSameMeaning) {
  Random random(6);
  size_t repaired = 0;
  for (int round = 0; round < 5000; ++round) {
    const auto value = [&] {
      return random.text({"word", " ", ": ", "[", "]", "\"", "'", "@", "*", "\n  ", " #", "表", "\\"}, 7);
    };
    const Skill skill = skill_with("description: " + value() + "\nmetadata:\n  note: " + value());
    if (skill.frontmatter.state != State::parsed || skill.frontmatter.unquoted.empty()) continue;
    std::vector<Edit> edits;
    for (const UnquotedValue& unquoted : skill.frontmatter.unquoted)
      edits.push_back({unquoted.range, yaml_quoted(unquoted.text)});
    const Skill mended = parse_skill({}, apply_edits(skill.source, without_overlaps(edits)));
    ASSERT_EQ(mended.frontmatter.state, State::parsed) << skill.source;
    ASSERT_TRUE(mended.frontmatter.unquoted.empty()) << skill.source;
    ASSERT_EQ(mended.description, skill.description) << skill.source;
    ++repaired;
  }
  EXPECT_GT(repaired, 500U);
}

}  // namespace
}  // namespace hone
