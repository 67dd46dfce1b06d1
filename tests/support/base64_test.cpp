#include "support/base64.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

TEST(Base64, DecodesWhatItEncodes) {
  EXPECT_EQ(base64_encode("Hello, 世界"), "SGVsbG8sIOS4lueVjA==");
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string bytes = random.text({"a", "\xFF", "=", {"\0", 1}}, 12);
    EXPECT_EQ(base64_decode(base64_encode(bytes)), bytes);
  }
}

TEST(Base64, RefusesOtherText) {
  EXPECT_EQ(base64_decode("YQ"), "a");
  for (const char* text : {"Y", "YQ===", "Y Q==", "YQ==YQ==", "-_-_"})
    EXPECT_FALSE(base64_decode(text)) << text;
}

}  // namespace
}  // namespace hone
