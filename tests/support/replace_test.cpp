#include "support/replace.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "random.hpp"
#include "support/files.hpp"

namespace hone {
namespace {

using Files = std::map<std::string, std::string>;

Files files_below(const Path& root) {
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(root)] = read_file(entry.path());
  }
  return files;
}

Tree tree_of(const Files& files) {
  Tree tree;
  for (const auto& [path, content] : files) tree.push_back({.path = path, .content = content});
  return tree;
}

class Replace : public testing::Test {
 protected:
  void SetUp() override {
    setenv("XDG_CACHE_HOME", (scratch.path() / "cache").c_str(), 1);
    setenv("XDG_DATA_HOME", (scratch.path() / "data").c_str(), 1);
  }

  TemporaryFolder scratch;
  Path target = scratch.path() / "out/skill";
};

TEST_F(Replace, BacksUpExactlyWhenTheUserHasEdited) {
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    const bool is_edited = round > 0 && random.below(3) == 0;
    if (is_edited)
      rewrite_file(target / (random.below(2) == 0 ? "a" : "mine"), "edit " + std::to_string(round));
    const Files before = round > 0 ? files_below(target) : Files();

    Files wanted = {{"a", random.text({"1", "2"}, 1)}};
    if (random.below(2) == 0) wanted[random.below(2) == 0 ? "b/c" : "b"] = random.text({"1", "2"}, 1);
    const Replacement result = replace_tree(target, tree_of(wanted), Foreign::back_up);

    ASSERT_EQ(files_below(target), wanted);
    ASSERT_EQ(result.changed, before != wanted);
    ASSERT_EQ(result.backup ? files_below(*result.backup) : Files(), is_edited ? before : Files());
    ASSERT_EQ(list_folder(target.parent_path()).size(), 1U);
  }
}

TEST_F(Replace, ClearsWhatAKilledRunLeft) {
  create_folders(scratch.path() / "out/.skill.hone-stage/next");
  create_file(scratch.path() / "out/.skill.hone-stage/next/half", "written");
  replace_tree(target, tree_of({{"a", "1"}}), Foreign::overwrite);
  EXPECT_EQ(files_below(scratch.path() / "out"), (Files{{"skill/a", "1"}}));
}

TEST_F(Replace, RemovesOnlyWhatIsUnedited) {
  replace_tree(target, tree_of({{"a", "1"}}), Foreign::back_up);
  create_file(target / "mine", "note");
  EXPECT_FALSE(remove_output(target, Foreign::back_up));
  remove_tree(target / "mine");
  EXPECT_TRUE(remove_output(target, Foreign::back_up));
  EXPECT_FALSE(is_taken(target));
}

}  // namespace
}  // namespace hone
