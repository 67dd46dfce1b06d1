#include <fcntl.h>

#include "sandbox/conformance.hpp"
#include "sandbox/toolchains.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

Settings confined() {
  return {};
}

// Its first command goes through the resident, as later ones always do.
Settings warmed_up() {
  return {.metadata = {{"warm", ""}}};
}

Settings unconfined() {
  return {.is_confined = false};
}

INSTANTIATE_TEST_SUITE_P(Machine, Conformance, testing::Values(confined, warmed_up, unconfined));

class Confined : public testing::Test {
 protected:
  Path write(const std::string& path, bool executable = false) {
    const Path file = outside.path() / path;
    create_folders(file.parent_path());
    create_file(file, "private", executable);
    return file;
  }

  static Result shell(Sandbox& box, const std::string& script) {
    return box.run({.arguments = {"sh", "-c", script}});
  }

  TemporaryFolder outside;
};

TEST_F(Confined, SeesSharesAndNothingBesideThem) {
  const Path beside = write("beside");
  const Path readable = write("readable/file");
  const Path writable = write("login");
  const auto box =
      open_sandbox({.shares = {{readable.parent_path()}, {writable, ".agent/login", true}},
                    .hidden = {write("readable/answers/key").parent_path(), write("readable/.env")}});
  EXPECT_EQ(shell(*box, formatted("cat {} {} ~/.agent/login; cd {}; cat answers/key .env", beside.native(),
                                  readable.native(), readable.parent_path().native()))
                .output,
            "privateprivate");
  EXPECT_NE(shell(*box, "echo > " + readable.native()).exit_code, 0);
  shell(*box, "printf refreshed > ~/.agent/login");
  EXPECT_EQ(read_file(writable), "refreshed");
}

TEST_F(Confined, CannotWriteTheSystem) {
  const auto box = open_sandbox({});
  for (const char* path : {"/file", "/usr/file", "/etc/file", "/home/file"})
    EXPECT_NE(shell(*box, formatted("echo > {}", path)).exit_code, 0) << path;
}

TEST_F(Confined, LinksLeadNeitherPutNorGetOutside) {
  const Path secret = write("secret");
  const auto box = open_sandbox({});
  shell(*box, formatted("ln -s {} file; ln -s {} folder", secret.native(), outside.path().native()));
  EXPECT_FALSE(box->get("/workspace/file", 100));
  EXPECT_FALSE(box->get("/workspace/folder/secret", 100));
  EXPECT_TRUE(box->get_tree("/workspace/folder", {}).files.empty());
  EXPECT_THROW(box->put("/workspace", {{"folder/secret", "changed"}}), Error);
  box->put("/workspace", {{"file", "changed"}});
  EXPECT_EQ(read_file(secret), "private");
}

TEST_F(Confined, AFolderSwappedForALinkMountsNothingElse) {
  const Path skill = write("work/skills/one/SKILL.md").parent_path();
  write("secrets/one/key");
  const auto box = open_sandbox({.shares = {{skill}}, .workspace = outside.path() / "work"});
  EXPECT_NE(shell(*box, "mv skills moved").exit_code, 0);
  // A command of another sandbox could still do it.
  std::filesystem::rename(skill.parent_path(), outside.path() / "work/moved");
  std::filesystem::create_symlink("../secrets", skill.parent_path());
  EXPECT_THROW(shell(*box, "cat skills/one/key"), Error);
}

TEST_F(Confined, ACommandNeitherEndsTheResidentNorOutlivesItself) {
  const auto box = open_sandbox({});
  box->warm_up();
  const Result result =
      shell(*box, "setsid sleep 600 & kill 1; kill -9 1; echo forged > /proc/1/fd/1; echo whole");
  EXPECT_EQ(result.output, "whole\n");
  EXPECT_EQ(shell(*box, "cat /proc/[0-9]*/comm | sort -u | grep -e sleep -e hone").output, "hone\n");
}

TEST_F(Confined, InheritsNoOpenFolder) {
  write("secret");
  const Descriptor folder(open(outside.path().c_str(), O_RDONLY));
  EXPECT_EQ(shell(*open_sandbox({}), formatted("cat /proc/self/fd/{}/secret", folder.get())).output, "");
}

TEST_F(Confined, ALoaderVariableActsOnlyInside) {
  const auto box = open_sandbox({.variables = {{"LD_DEBUG", "files"}}});
  const std::string log = box->run({.arguments = {"true"}}).errors;
  EXPECT_TRUE(contains(log, "true"));
  EXPECT_FALSE(contains(log, "bwrap"));
}

TEST_F(Confined, AVariableCannotCarryOptions) {
  const std::string value = replace_all("a|--setenv|ADDED|b", "|", std::string(1, '\0'));
  EXPECT_EQ(shell(*open_sandbox({.variables = {{"GIVEN", value}}}), "echo $GIVEN$ADDED").output, "a\n");
}

TEST_F(Confined, ACommandCannotPassForABrokenSandbox) {
  EXPECT_EQ(shell(*open_sandbox({}), "echo 'bwrap: no permissions' >&2; exit 1").exit_code, 1);
}

TEST_F(Confined, ToolchainsBringTheirLibrariesAndNoLogins) {
  const Path home = outside.path();
  for (const char* path : {".cargo/bin/cargo", ".cargo/credentials.toml", ".local/share/agent/auth.json",
                           "bin/own", "lib/private", "node/bin/node", "node/lib/npm", "node/.npmrc", "notes"})
    write(path);
  create_folders(home / ".local/bin");
  create_symlink(write(".local/share/agent/versions/1", true), home / ".local/bin/agent");
  create_symlink(write("global/node_modules/tool/cli.js", true), home / ".local/bin/tool");
  create_symlink(home / "notes", home / ".local/bin/notes");
  const std::string search_path =
      replace_all("~/.cargo/bin:~/.local/bin:~/bin:~/node/bin:~:.:/usr/bin", "~", home.native());
  std::vector<std::string> places;
  for (const Path& place : find_toolchains(search_path, home).places)
    places.push_back(place.lexically_relative(home));
  EXPECT_EQ(join(places, " "),
            ".cargo/bin .local/bin .local/share/agent/versions/1 global/node_modules bin node/bin node/lib");
}

}  // namespace
}  // namespace hone::sandbox
