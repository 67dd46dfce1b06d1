#include "support/yaml_output.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "random.hpp"
#include "support/yaml.hpp"

namespace hone {
namespace {

TEST(YamlText, IsInBlockStyle) {
  EXPECT_EQ(yaml_text({{"id", "no"}, {"on_time", true}, {"lines", {"a\nb\n", 3}}}),
            "id: \"no\"\non_time: true\nlines:\n- |\n  a\n  b\n- 3\n");
}

TEST(YamlText, ReadsBackAnyText) {
  Random random(5);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = random.text({"a",      "7",
                                          ".",      " ",
                                          "\n",     "\r",
                                          "\t",     ":",
                                          "#",      "-",
                                          "'",      "\"",
                                          "~",      "null",
                                          "true",   "&",
                                          "*",      "!",
                                          "|",      "[",
                                          "{",      "表",
                                          "\u2028", "\xC2\x85",
                                          "\uFEFF", std::string_view("\0", 1)},
                                         5);
    const std::string written = yaml_text(Json::object({{text, Json::array({text})}}));
    const YamlDocument document = parse_yaml(written);
    ASSERT_FALSE(document.problem) << written;
    const auto& [key, list] = document.root.entries.at(0);
    ASSERT_EQ(key.text, text) << written;
    ASSERT_TRUE(list.items.at(0).is_string()) << written;
    ASSERT_EQ(list.items[0].text, text) << written;
  }
}

}  // namespace
}  // namespace hone
