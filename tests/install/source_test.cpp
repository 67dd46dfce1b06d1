#include "install/source.hpp"

#include <gtest/gtest.h>

#include "install/offers.hpp"
#include "random.hpp"
#include "support/error.hpp"

namespace hone::install {
namespace {

TEST(Source, SplitsShorthand) {
  const Source source = parse_source("owner/repo/some/folder#feature%2Fone@skill");
  EXPECT_EQ(source.address, "https://github.com/owner/repo.git");
  EXPECT_EQ(source.label(), "owner/repo");
  EXPECT_EQ(source.folder, "some/folder");
  EXPECT_EQ(source.ref, "feature/one");
  EXPECT_EQ(source.skill, "skill");
}

TEST(Source, TellsKindsOfAddressApart) {
  using Kind = Source::Kind;
  EXPECT_EQ(parse_source("https://example.com/docs").kind, Kind::site);
  EXPECT_EQ(parse_source("https://example.com/repo#main").kind, Kind::git);
  EXPECT_EQ(parse_source("https://example.com/repo.git").kind, Kind::git);
  EXPECT_EQ(parse_source("ssh://git@example.com:2222/repo").kind, Kind::git);
  EXPECT_EQ(parse_source("https://github.com/o/r/archive/main.zip").kind, Kind::download);
  EXPECT_EQ(parse_source("https://example.com/github.com/o/r").kind, Kind::site);
}

TEST(Source, KnowsOnePlaceUnderTwoSpellings) {
  EXPECT_TRUE(
      parse_source("Owner/Repo#v1").is_same_place(parse_source("https://github.com/owner/repo/tree/main")));
  EXPECT_FALSE(parse_source("owner/repo").is_same_place(parse_source("other/repo")));
}

TEST(Source, WhateverIsAcceptedIsHarmless) {
  Random random(4);
  size_t accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text =
        random.text({"https://", "https://me:hush@", "ssh://", "file://", "git@", "github:", "ext::"}, 1) +
        random.text(
            {"a", "a/b", "github.com/o/r", "/tree/", "/", "-", "..", "%2e", "%2D", "#", ":", ".git", " "}, 6);
    try {
      const Source source = parse_source(text);
      ++accepted;
      EXPECT_FALSE(source.address.starts_with('-') || source.ref.starts_with('-')) << text;
      EXPECT_FALSE(source.address.starts_with("ext::") || contains(source.address, "hush")) << text;
      EXPECT_TRUE(source.folder.empty() || is_contained_path(source.folder)) << text;
    } catch (const Error& error) {
      EXPECT_FALSE(contains(error.what(), "hush")) << text;
    }
  }
  EXPECT_GT(accepted, 1000U);
}

TEST(FolderName, IsAlwaysOnePartOfAPath) {
  Random random(5);
  for (int round = 0; round < 5000; ++round) {
    const std::string name = folder_name_of(random.text({"a", "B", ".", "/", "-", "_", " ", "é", "\n"}, 8));
    EXPECT_TRUE(is_contained_path(name) && !contains(name, "/") && !name.starts_with('.')) << name;
    EXPECT_EQ(folder_name_of(name), name);
  }
}

}  // namespace
}  // namespace hone::install
