#include "action/redactor.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "random.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

Redactor redactor_of(std::vector<std::string> secrets) {
  return Redactor(secrets);
}

TEST(Redactor, LeavesNoPartOfSecretsThatOverlap) {
  EXPECT_EQ(redactor_of({"abcdef", "defghi"}).text("-abcdefghi-abcdef"), "-[redacted]-[redacted]");
}

TEST(Redactor, TurnsANumberThatHoldsASecretIntoText) {
  EXPECT_EQ(redactor_of({"73914"}).json(R"({"a":[1,173914.5],"b":73914})"),
            R"({"a":[1,"[redacted]"],"b":"[redacted]"})");
}

TEST(Redactor, FindsEachLineOfASecretWhateverItsLineEndings) {
  EXPECT_EQ(redactor_of({"first-line-of-a-private-key\r\nsecond-line-of-a-private-key"})
                .text("second-line-of-a-private-key\n"),
            "[redacted]\n");
}

TEST(Redactor, KeepsAnyJsonValidAndFreeOfTheSecret) {
  Random random(6);
  const auto text = [&](size_t most) {
    return random.text({"a", "n", "1", "\"", "\\", "\n", ",", "é", "\1"}, most);
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string secret = text(4) + "n1" + text(2) + "an";
    const std::string value = text(5) + secret + text(5);
    const nlohmann::json document = {{"key", value}, {"rest", {text(9), 11, nullptr, text(9)}}};
    const nlohmann::json clean = nlohmann::json::parse(redactor_of({secret}).json(document.dump()));
    ASSERT_FALSE(contains(clean.at("key").get<std::string>(), secret)) << document.dump();
    ASSERT_EQ(clean.at("rest").size(), 4U);
  }
}

}  // namespace
}  // namespace hone::action
