#include "skill/name.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

TEST(Name, FollowsTheSpecification) {
  for (const std::string& name : {std::string("a"), std::string("pdf-2"), std::string(64, 'a')})
    EXPECT_FALSE(name_problem(name)) << name;
  for (const char* name : {"", "Pdf", "a b", "a_b", "-a", "a-", "a--b", "é", "../a"})
    EXPECT_TRUE(name_problem(name)) << name;
  EXPECT_TRUE(name_problem(std::string(65, 'a')));
}

TEST(Name, EverySlugIsAllowedOrEmpty) {
  Random random(7);
  for (int round = 0; round < 1000; ++round) {
    const std::string slug = slug_of(random.text({"My", " ", "-", "_", "tool", "表", "2", "."}, 60));
    ASSERT_TRUE(slug.empty() || !name_problem(slug)) << slug;
  }
}

}  // namespace
}  // namespace hone
