#include "lint/markdown.hpp"

#include <gtest/gtest.h>

#include "lint/link_target.hpp"
#include "random.hpp"

namespace hone::lint {
namespace {

TEST(Markdown, PlacesEachLinkAtItsTarget) {
  const std::string text =
      "a.md is [one](a.md) and\n  [two](<b c.md> \"title\"), `[no](x.md)`, [web](https://example.com), "
      "[three][ref].\n\n"
      "```\n[no](y.md)\n```\n\n[ref]: d.md\n";
  const std::vector<FileLink> links = parse_markdown(text, 0).links;
  ASSERT_EQ(links.size(), 3U);
  EXPECT_EQ(links[0].range.begin, text.find("a.md)"));
  EXPECT_EQ(links[1].range.in(text), "b c.md");
  EXPECT_EQ(links[2].range.begin, text.find("d.md"));
}

TEST(Markdown, TheQuickLooksNeverMissWhatTheParserFinds) {
  Random random(8);
  size_t unclosed = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text =
        random.text({"```",  "````", "~~~",   "```sh",     "\n",  "\n",        "\n",     "\n\n",
                     "  ",   "    ", "\t",    "- ",        "> ",  "1. ",       "text",   "<div>",
                     "<!--", "-->",  "<pre>", "[a](b.md)", "[a]", "[a]: c.md", "[a](#b)"},
                    14);
    const Markdown markdown = parse_markdown(text, 0);
    const bool has_unclosed = std::ranges::any_of(markdown.code_blocks, &CodeBlock::is_unclosed);
    ASSERT_TRUE(markdown.links.empty() || may_have_file_links(text)) << text;
    ASSERT_TRUE(!has_unclosed || may_have_unclosed_fence(text)) << text;
    unclosed += has_unclosed ? 1 : 0;
  }
  EXPECT_GT(unclosed, 1000U);
}

TEST(LinkTarget, IsJudgedByWhereItEndsUp) {
  using Form = LinkTarget::Form;
  EXPECT_EQ(read_link_target("./a/../b%20c.md#part").path, "b c.md");
  EXPECT_EQ(read_link_target("{baseDir}/a.md").path, "a.md");
  EXPECT_EQ(read_link_target("./a/../../b.md").form, Form::outside);
  EXPECT_EQ(read_link_target("C:\\notes.md").form, Form::absolute);
  EXPECT_EQ(read_link_target("references/{topic}.md").form, Form::placeholder);
}

}  // namespace
}  // namespace hone::lint
