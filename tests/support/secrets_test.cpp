#include "support/secrets.hpp"

#include <gtest/gtest.h>

namespace hone {
namespace {

// Made up, and put together here so that this file holds nothing that looks like a credential.
std::string token() {
  return std::string("ghp") + "_" + "q7Wm2Zr9Kt4Vb8Nc" + "1Xj6Hd3Ls5Fg0PyTuE4a";
}

TEST(Secrets, AnAssignedTokenIsOneCertainSecret) {
  const std::string text = "const api_key = '" + token() + "';";
  const std::vector<Secret> secrets = find_secrets(text);
  ASSERT_EQ(secrets.size(), 1U);
  EXPECT_TRUE(secrets[0].is_certain);
  EXPECT_EQ(secrets[0].range.in(text), token());
}

TEST(Secrets, PlaceholdersAndNamesAreNone) {
  for (const std::string& text :
       {"ghp_" + std::string(36, 'x'), std::string("postgres://admin:password123@db.internal.net/app"),
        std::string("api_key = process.env.SERVICE_API_KEY_2024"),
        std::string("pageToken=q7Wm2Zr9Kt4Vb8Nc1X")}) {
    EXPECT_TRUE(find_secrets(text).empty()) << text;
  }
}

TEST(Secrets, NoExcerptHoldsAnyPartOfOne) {
  const std::string text = std::string(200, '.') + " " + token() + " " + std::string(200, '.');
  for (size_t offset = 0; offset < text.size(); ++offset) {
    SpanFinder finder(text);
    const std::string excerpt = safe_span(finder, text, {offset, offset + 1}).excerpt;
    ASSERT_EQ(excerpt.find_first_of("0123456789"), std::string::npos) << excerpt;
  }
}

}  // namespace
}  // namespace hone
