#include "sandbox/remote/opensandbox.hpp"

#include <list>

#include "sandbox/remote/execd.hpp"
#include "sandbox/remote/lease.hpp"
#include "sandbox/remote/relay.hpp"
#include "sandbox/remote/shell_sandbox.hpp"
#include "support/format.hpp"

namespace hone::sandbox {
namespace {

constexpr std::chrono::seconds send_time{30};

// A command whose stdin is a named pipe in the sandbox, which further commands write to.
class PipedCommand : public PolledCommand {
 public:
  PipedCommand(const ServiceAddress& execd, const std::string& stem, const std::string& line)
      : execd_(execd), stem_(stem), job_(execd_, stem, formatted("{} <>{}.pipe\n", line, stem)) {}

  void send(std::string_view bytes) override {
    run_in_execd(execd_, stem_ + "-send", formatted("exec cat 1<>{}.pipe", stem_),
                 {.input = std::string(bytes), .deadline = deadline_in(send_time)});
  }

  bool receive(std::string& buffer) override {
    job_.read([&](std::string_view bytes, bool is_error) {
      if (!is_error) buffer += bytes;
      return true;
    });
    return !job_.exit_code();
  }

 private:
  OpenSandboxApi execd_;
  std::string stem_;
  ExecdJob job_;
};

class OpenSandbox : public ShellSandbox {
 public:
  explicit OpenSandbox(const Settings& settings)
      : ShellSandbox(settings), lease_(settings), execd_(lease_.await_execd()) {
    run_tool("make the workspace", {.arguments = {"mkdir", "-p", workspace(), home()}});
  }

 protected:
  Result launch(const std::string& line, const Command& command) override {
    return run_in_execd(execd_, next_stem(), line, command);
  }

  std::unique_ptr<Process> launch_to_converse(const std::string& line) override {
    const std::string stem = next_stem();
    run_tool("make a pipe", {.arguments = {"mkfifo", stem + ".pipe"}});
    return relays_.emplace_back(std::make_unique<PipedCommand>(execd_.address(), stem, line)).connect();
  }

 private:
  // Each has its own files, since what an earlier one left in the background may still write to its own.
  std::string next_stem() { return formatted("/tmp/hone/streams/{}", ++jobs_); }

  Lease lease_;
  OpenSandboxApi execd_;
  size_t jobs_ = 0;
  std::list<Relay> relays_;
};

}  // namespace

std::unique_ptr<Sandbox> open_opensandbox(const Settings& settings) {
  return std::make_unique<OpenSandbox>(settings);
}

}  // namespace hone::sandbox
