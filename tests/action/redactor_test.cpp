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

TEST(Redactor, FindsASecretWhicheverOfItsCharactersAreEscaped) {
  const Redactor redactor = redactor_of({R"(+Sk/live'9&x" é😀==)"});
  for (const std::string_view spelling : {
           R"(+Sk/live\u00279\u0026x\" é😀\u003d\u003d)",                                  // Gson.
           R"(\u002BSk/live\u00279\u0026x\u0022 \u00E9\uD83D\uDE00==)",                    // .NET.
           R"(+Sk\/live'9&x\" \u00e9\ud83d\ude00==)",                                      // PHP.
           R"(+Sk/live%279&x%22%20%C3%A9%F0%9F%98%80==)",                                  // A URL's query.
           R"(%252BSk%252Flive'9%2526x%2522%2B%25C3%25A9%25F0%259F%2598%2580%253D%253D)",  // Twice.
           R"(%2BSk%2Flive'9%26x%5C%22%20%C3%A9%F0%9F%98%80%3D%3D)",                       // JSON in a URL.
           R"(&#43;Sk&#x2F;live&#39;9&amp;x&quot; é😀&#x3D;&#x3D;)",                       // HTML.
           R"(+Sk/live'9&x\\\" é😀==)",                                                    // JSON in JSON.
       }) {
    const std::string text = "<" + std::string(spelling) + ">";
    EXPECT_EQ(redactor.text(text), "<[redacted]>");
    EXPECT_EQ(redactor.json(nlohmann::json(text).dump()), R"("<[redacted]>")");
  }
  EXPECT_EQ(redactor.text("+Sk/live'9&y +SK/live"), "+Sk/live'9&y +SK/live");
}

TEST(Redactor, FindsASecretThatHasNoLatinLetterOrThatLooksEscaped) {
  EXPECT_EQ(redactor_of({"ключ"}).text("a %D0%BA%D0%BB%D1%8E%D1%87 ключ клюв"),
            "a [redacted] [redacted] клюв");
  EXPECT_EQ(redactor_of({R"(a%25\nb)"}).text(R"(a%25\nb a%2525%5Cnb a%25\\nb)"),
            "[redacted] [redacted] [redacted]");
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
