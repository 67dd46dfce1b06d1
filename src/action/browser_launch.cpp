#include "action/browser_launch.hpp"

#include <unistd.h>

#include "support/embedded.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone::action {
namespace {

Path find_chromium() {
  if (const std::string_view chosen = variable("HONE_CHROMIUM"); !chosen.empty()) return real_path(chosen);
  for (const char* name : {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}) {
    if (const auto program = find_program(name)) return *program;
  }
  throw Error(ErrorCode::missing_tool, "a browser page needs Chromium, and none is on PATH",
              "install it, or set HONE_CHROMIUM to its program");
}

}  // namespace

Launch browser_driver(const Path& home) {
  const std::optional<Path> node = find_program("node");
  if (!node) {
    throw Error(ErrorCode::missing_tool, "a browser page needs Node, and `node` is not on PATH",
                "install Node 20 or later");
  }
  const Path script = home / "driver.mjs";
  if (!is_file(script)) create_file(script, embedded_file("sdk/browser-driver.js"));
  const Path shipped = program_path().parent_path();
  const bool is_sandboxed = variable("HONE_BROWSER_SANDBOX") != "off";

  Launch launch{
      .arguments = {*node, script, shipped / "playwright-core", find_chromium(), is_sandboxed ? "on" : "off"},
      .environment = {"HOME=" + home.native(), "TMPDIR=" + home.native(),
                      formatted("PATH={}", variable("PATH"))}};
  // Chromium refuses to sandbox itself as root, but does so as another user of a user namespace.
  if (is_sandboxed && geteuid() == 0) {
    launch.arguments.insert(launch.arguments.begin(),
                            {real_path(shipped / "bwrap"), "--unshare-user", "--uid", "1000", "--gid", "1000",
                             "--dev-bind", "/", "/"});
  }
  return launch;
}

}  // namespace hone::action
