#include "sandbox/conformance.hpp"

#include <thread>

#include "support/text.hpp"

namespace hone::sandbox {
namespace {

using namespace std::chrono_literals;

std::string every_byte() {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  return bytes;
}

std::vector<std::string> paths_of(const FileTree& tree) {
  std::vector<std::string> paths;
  for (const File& file : tree.files) paths.push_back(file.path);
  return paths;
}

}  // namespace

TEST_P(Conformance, GivesBothStreamsAndTheExitCode) {
  const Result result = shell("printf 'one\\n\\ntwo'; printf problem >&2; exit 3");
  EXPECT_EQ(result.output, "one\n\ntwo");
  EXPECT_EQ(result.errors, "problem");
  EXPECT_EQ(result.exit_code, 3);
}

TEST_P(Conformance, ArgumentsStayText) {
  const std::string awkward = "a b 'c' \"d\" $HOME `id` \\ \n * é";
  EXPECT_EQ(box().run({.arguments = {"printf", "%s|%s|", awkward, ""}}).output, awkward + "||");
}

TEST_P(Conformance, InputArrivesWholeAndEnds) {
  std::string input;
  while (input.size() < 300'000) input += every_byte();
  EXPECT_EQ(box().run({.arguments = {"cat"}, .input = input}).output, input);
  EXPECT_EQ(box().run({.arguments = {"cat"}}).output, "");
}

TEST_P(Conformance, AMissingProgramIsExit127) {
  EXPECT_EQ(box().run({.arguments = {"no-such-program"}}).exit_code, 127);
}

TEST_P(Conformance, StartsInTheWorkspaceOrTheFolderGiven) {
  EXPECT_EQ(shell("mkdir deep; pwd").output, box().workspace() + "\n");
  EXPECT_EQ(box().run({.arguments = {"pwd"}, .folder = in_workspace("deep")}).output, in_workspace("deep\n"));
}

TEST_P(Conformance, GetsOnlyTheVariablesGiven) {
  setenv("CONFORMANCE_SECRET", "leaked", 1);
  settings.variables = {{"FIRST", "of the sandbox"}, {"SECOND", "overridden"}};
  const Result result = box().run(
      {.arguments = {"sh", "-c", R"(printf '%s|' "$FIRST" "$SECOND" "$CONFORMANCE_SECRET" "$HOME")"},
       .variables = {{"SECOND", "two 'lines'\n$x"}}});
  EXPECT_EQ(result.output, "of the sandbox|two 'lines'\n$x||" + box().home() + "|");
}

TEST_P(Conformance, FilesLastFromOneCommandToTheNext) {
  shell(R"(echo a > here; echo b > "$HOME/there"; echo c > "${TMPDIR:-/tmp}/elsewhere")");
  EXPECT_EQ(shell(R"(cat here "$HOME/there" "${TMPDIR:-/tmp}/elsewhere")").output, "a\nb\nc\n");
}

TEST_P(Conformance, SandboxesShareNothing) {
  shell(R"(touch mine "$HOME/mine")");
  EXPECT_EQ(open_sandbox(settings)->run({.arguments = {"sh", "-c", R"(ls mine || ls "$HOME/mine")"}}).output,
            "");
}

TEST_P(Conformance, PutsAndGetsFiles) {
  box().put(box().workspace(), {{"a b/é.bin", "old"}});
  box().put(box().workspace(),
            {{"a b/é.bin", every_byte()}, {"empty", ""}, {"run", "#!/bin/sh\necho ran", true}});
  box().put(box().home() + "/.config", {{"file", "at home"}});
  EXPECT_EQ(shell(R"(./run; cat "$HOME/.config/file"; echo more >> empty)").output, "ran\nat home");
  EXPECT_EQ(box().get(in_workspace("a b/é.bin"), 1000)->content, every_byte());
  EXPECT_EQ(box().get(in_workspace("empty"), 1000)->content, "more\n");
  EXPECT_EQ(box().get(in_workspace("a b"), 1000)->type, FileType::folder);
  EXPECT_FALSE(box().get(in_workspace("absent"), 1000));
}

TEST_P(Conformance, AFileOverTheLimitHasASizeAndNoContent) {
  box().put(box().workspace(), {{"large", every_byte()}});
  const std::optional<File> file = box().get(in_workspace("large"), 255);
  EXPECT_EQ(file->size, 256);
  EXPECT_FALSE(file->content);
}

TEST_P(Conformance, GetFollowsLinksAndGetTreeDoesNot) {
  shell(R"(mkdir real; echo text > real/file; ln -s real near; ln -s "$PWD/near/file" far; ln -s loop loop)");
  EXPECT_EQ(box().get(in_workspace("near/file"), 100)->content, "text\n");
  EXPECT_EQ(box().get(in_workspace("far"), 100)->content, "text\n");
  EXPECT_FALSE(box().get(in_workspace("loop"), 100));
  const FileTree tree = box().get_tree(box().workspace(), {});
  ASSERT_EQ(paths_of(tree), (std::vector<std::string>{"far", "loop", "near", "real/file"}));
  EXPECT_EQ(tree.files[2].type, FileType::link);
  EXPECT_EQ(tree.files[2].content, "real");
}

TEST_P(Conformance, APipeHangsNothing) {
  shell("mkfifo pipe");
  EXPECT_TRUE(box().get_tree(box().workspace(), {}).files.empty());
  EXPECT_FALSE(box().get(in_workspace("pipe"), 100).value_or(File()).content);
}

TEST_P(Conformance, GetTreeKeepsToItsLimits) {
  box().put(box().workspace(), {{"a", "small", true}, {"b", every_byte()}, {"c/skip/d", ""}, {"c/e", ""}});
  const FileTree tree = box().get_tree(box().workspace(), {.file_bytes = 100, .skipped = {"skip"}});
  ASSERT_EQ(paths_of(tree), (std::vector<std::string>{"a", "b", "c/e"}));
  EXPECT_TRUE(tree.is_whole && tree.files[0].executable);
  EXPECT_EQ(tree.files[0].content, "small");
  EXPECT_FALSE(tree.files[1].content);
  EXPECT_FALSE(box().get_tree(box().workspace(), {.files = 2}).is_whole);
  EXPECT_TRUE(box().get_tree(in_workspace("absent"), {}).files.empty());
}

TEST_P(Conformance, KeepsTheStartAndEndOfLongOutput) {
  const Result result = box().run({.arguments = {"seq", "100000"}, .most_output = 200});
  EXPECT_TRUE(result.is_cut && result.output.starts_with("1\n2\n") && result.output.ends_with("\n100000\n"));
  EXPECT_LT(result.output.size(), 250);
}

TEST_P(Conformance, AListenerGetsOutputAndCanStopTheCommand) {
  std::string heard;
  const Result result =
      box().run({.arguments = {"sh", "-c", "echo first; sleep 600"},
                 .on_output = [&](std::string_view bytes) { return !contains(heard.append(bytes), "\n"); }});
  EXPECT_EQ(heard, "first\n");
  EXPECT_TRUE(result.was_stopped && !result.timed_out);
}

TEST_P(Conformance, ATimeoutEndsEveryDescendant) {
  box();
  const Result result = box().run(
      {.arguments = {"sh", "-c", "(trap '' TERM; while :; do echo >> beats; sleep 0.05; done) & sleep 600"},
       .deadline = deadline_in(1500ms)});
  EXPECT_TRUE(result.timed_out);
  std::this_thread::sleep_for(100ms);
  shell("rm -f beats");
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(box().get(in_workspace("beats"), 0));
}

TEST_P(Conformance, ABackgroundJobDoesNotHoldUpItsCommand) {
  const Result result =
      box().run({.arguments = {"sh", "-c", "sleep 600 & echo done"}, .deadline = deadline_in(60s)});
  EXPECT_EQ(result.output, "done\n");
  EXPECT_FALSE(result.timed_out);
}

}  // namespace hone::sandbox
