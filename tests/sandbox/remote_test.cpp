// These need a container engine or a server, so they have settings only when tests/real runs them.
#include "random.hpp"
#include "sandbox/conformance.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

using namespace std::chrono_literals;

Settings remote_settings() {
  const bool is_container = variable("OPENSANDBOX_BASE_URL").empty();
  return {.backend = is_container ? Backend::container : Backend::opensandbox,
          .image = std::string(variable("CONFORMANCE_IMAGE"))};
}

std::vector<SettingsMaker> makers() {
  return variable("CONFORMANCE_IMAGE").empty() ? std::vector<SettingsMaker>() : std::vector{remote_settings};
}

class ShellBackend : public Conformance {};
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(ShellBackend);

INSTANTIATE_TEST_SUITE_P(Remote, Conformance, testing::ValuesIn(makers()));
INSTANTIATE_TEST_SUITE_P(Remote, ShellBackend, testing::ValuesIn(makers()));

TEST_P(ShellBackend, AnyNameMakesTheRoundTrip) {
  const Tree tree = {{"-n", "dash"},
                     {std::string(120, 'a') + "/" + std::string(200, 'b'), "long"},
                     {"back\\slash 'quote' $HOME *", "signs"},
                     {"line\nbreak/\n", "lines"},
                     {"\xFF", "not UTF-8"}};
  box().put(box().workspace(), tree);
  const FileTree found = box().get_tree(box().workspace(), {});
  ASSERT_EQ(found.files.size(), tree.size());
  for (size_t index = 0; index < tree.size(); ++index) {
    EXPECT_EQ(found.files[index].path, tree[index].path);
    EXPECT_EQ(found.files[index].content, tree[index].content);
  }
}

TEST_P(ShellBackend, AnyArgumentsStayText) {
  Random random(1);
  Command command{.arguments = {"printf", "%s|"}};
  std::string expected;
  for (int count = 0; count < 500; ++count) {
    const std::string word =
        random.text({"'", "\"", "\\", "\n", "\r", " ", "$hone_line", "`id`", ";", "*", "é", "\xFF"}, 8);
    expected += command.arguments.emplace_back(word) + "|";
  }
  EXPECT_EQ(box().run(command).output, expected);
}

TEST_P(ShellBackend, LargeFilesMakeTheRoundTrip) {
  std::string content;
  while (content.size() < 9'000'000) content += std::to_string(content.size());
  box().put(box().workspace(), {{"large", content}});
  EXPECT_TRUE(box().get(in_workspace("large"), content.size())->content == content);
}

TEST_P(ShellBackend, RefusesAPathThatLeavesItsFolder) {
  EXPECT_THROW(box().put(box().workspace(), {{"../out", ""}}), Error);
}

TEST_P(ShellBackend, ItsOwnWorkIgnoresThePathOfTheSettings) {
  settings.variables = {{"PATH", "/nowhere"}};
  box().put(box().workspace(), {{"file", "text"}});
  EXPECT_EQ(box().get(in_workspace("file"), 10)->content, "text");
}

TEST_P(ShellBackend, ATimeoutEndsWhatLeftTheGroupAndSparesEarlierCommands) {
  shell("sleep 601 >/dev/null 2>&1 &");
  box().run({.arguments = {"sh", "-c", "setsid sleep 602 & env -i sleep 603 & sleep 604"},
             .deadline = deadline_in(1500ms)});
  EXPECT_EQ(shell(R"(cat /proc/[0-9]*/cmdline | tr '\0' '\n' | grep -x '60[1-4]')").output, "601\n");
}

TEST_P(ShellBackend, ConversesWithACommand) {
  const std::unique_ptr<Process> process =
      box().start({.arguments = {"sh", "-c", R"(read -r a; echo "$a$END"; read -r b; echo "$b$END")"},
                   .variables = {{"END", "!"}}});
  const Deadline deadline = deadline_in(30s);
  std::string heard;
  process->send("one\n");
  while (heard.size() < 5 && process->receive(heard, deadline)) {
  }
  EXPECT_EQ(heard, "one!\n");
  process->send("two\n");
  while (process->receive(heard, deadline)) {
  }
  EXPECT_EQ(heard, "one!\ntwo!\n");
  EXPECT_FALSE(has_passed(deadline));
}

TEST_P(ShellBackend, TakesEverySetting) {
  settings.workspace_mount = "/some where/else/";
  settings.entrypoint = {"sleep", "600"};
  settings.has_network = true;
  if (settings.backend == Backend::opensandbox) settings.allowed_egress = {"*.example.com"};
  settings.use_server_proxy = true;
  settings.ready_timeout = 30s;  // So short a first life is renewed at once.
  settings.metadata = {{"team", "tables"}};
  settings.kwargs = {{"extensions", R"({"storage.id":"one"})"}, {"request_timeout_seconds", "20"}};
  EXPECT_EQ(shell("pwd").output, "/some where/else\n");
}

TEST_P(ShellBackend, RunsThisProgramInside) {
  std::vector<std::string> words = box().own_program();
  words.emplace_back("--gtest_list_tests");
  EXPECT_TRUE(contains(box().run({.arguments = words}).output, "AMissingProgramIsExit127"));
}

}  // namespace
}  // namespace hone::sandbox
