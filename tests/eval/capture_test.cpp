#include "eval/trial/capture.hpp"

#include <gtest/gtest.h>

#include "support/error.hpp"

namespace hone::eval {
namespace {

std::string at(const char* path, const std::string& reply) {
  return captured_value({.json_path = path}, reply);
}

TEST(Capture, TakesTheGroupNamedValueOrTheOnlyUnnamedOne) {
  EXPECT_EQ(captured_value({.pattern = R"((T)-(?P<value>\d+))"}, "see T-12"), "12");
  EXPECT_EQ(captured_value({.pattern = R"((?P<kind>T)-(\d+))"}, "see T-12"), "12");
  EXPECT_THROW(check_capture({.pattern = "a"}), Error);
  EXPECT_THROW(captured_value({.pattern = "a(b*)"}, "a"), Error);
}

TEST(Capture, ReadsTheFirstJsonValue) {
  EXPECT_EQ(at("$.id", R"(See [this] {not json} and {"id": "a}b"}, or {"id": 2})"), "a}b");
  EXPECT_EQ(at("$['a.b'][1].c", R"({"a.b": [0, {"c": 7}]})"), "7");
  EXPECT_EQ(at("$.a", "```json\n{\"a\": {\"z\": 1, \"b\": true}}\n```"), R"({"z":1,"b":true})");
  EXPECT_EQ(at("$", "42"), "42");
}

TEST(Capture, FailsIfThePathLeadsNowhere) {
  for (const char* path : {"$.b", "$.a[1]", "$.a.x", "$.n", "$.a[99999999999999999999999]", "$.a[0].y"})
    EXPECT_THROW(at(path, R"({"a": [1], "n": null})"), Error) << path;
  for (const char* path : {"a", "$..a", "$[*]", "$.a["})
    EXPECT_THROW(check_capture({.json_path = path}), Error) << path;
}

TEST(Capture, AValueIsPutInOnce) {
  EXPECT_EQ(with_captures("{{a}} {{ a }} {{b}}", {{"a", "{{b}}"}, {"b", "$1"}}), "{{b}} {{ a }} $1");
  EXPECT_THROW(with_captures("{{c}}", {}), Error);
}

}  // namespace
}  // namespace hone::eval
