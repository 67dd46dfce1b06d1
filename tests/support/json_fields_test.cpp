#include "support/json_fields.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

TEST(OrderedJson, AgreesWithTheLibrary) {
  Random random(1);
  size_t valid = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text =
        random.text({"[", "]", R"({"b":)", R"(,"a":)", "}", ",", "-1.5", "[]", "{}", "null"}, 7);
    const Json expected = Json::parse(text, nullptr, false);
    const Json parsed = parse_ordered_json(text);
    ASSERT_EQ(Json::parse(parsed.dump()), expected.is_discarded() ? Json() : expected) << text;
    if (parsed.is_structured()) ++valid;
  }
  EXPECT_GT(valid, 500);
}

TEST(JsonQuoted, AgreesWithTheLibrary) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = random.text({"a", "bc ", "\"", "\\", "/", "\n", "é", "\xFF"}, 5);
    ASSERT_EQ(json_quoted(text), json_text(text));
  }
}

TEST(OrderedJson, KeepsTheOrderOfKeys) {
  const std::string text = R"({"z":[1,{"y":true,"x":"é"}],"a":{"c":null,"b":[]}})";
  EXPECT_EQ(parse_ordered_json(text).dump(), text);
}

TEST(OrderedJson, RefusesDeepNesting) {
  const auto nested = [](size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(parse_ordered_json(nested(most_json_depth)).is_array());
  EXPECT_TRUE(parse_ordered_json(nested(most_json_depth + 1)).is_null());
  EXPECT_TRUE(parse_ordered_json(nested(1'000'000)).is_null());
}

}  // namespace
}  // namespace hone
