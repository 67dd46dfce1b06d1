#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

using Words = std::vector<std::string>;

// The words that run templates/sandbox/NAME.sh.
Words script(std::string_view name, const Words& arguments = {});

// One word for a POSIX shell.
std::string shell_quoted(std::string_view word);

// A sandbox that hone can reach only by running commands in it: all else is built on that here. Its image
// needs sh, tar, find, setsid and the core utilities; BusyBox will do.
class ShellSandbox : public Sandbox {
 public:
  std::string workspace() const final { return workspace_; }
  std::string home() const final { return "/tmp/hone/home"; }

  Result run(const Command& command) final;
  std::unique_ptr<Process> start(const Command& command) final;
  Words own_program() final;

  void put(const std::string& folder, const Tree& tree) final;
  std::optional<File> get(const std::string& path, size_t most_bytes) final;
  FileTree get_tree(const std::string& folder, const TreeLimits& limits) final;

 protected:
  explicit ShellSandbox(const Settings& settings);

  // Runs launch.sh with `line` and then the command's input on its stdin. Of `command`, it heeds only that
  // input, the deadline and how output is kept.
  virtual Result launch(const std::string& line, const Command& command) = 0;
  virtual std::unique_ptr<Process> launch_to_converse(const std::string& line) = 0;

  // Runs a command of hone's own, and gives its whole output. Throws if it fails.
  std::string run_tool(std::string_view purpose, Command command);

 private:
  std::string line_for(const Command& command, const Variables& inherited) const;
  Variables next_variables();
  void read_contents(const std::string& folder, std::span<File* const> files, const Words& reader,
                     size_t separator_size);

  std::string workspace_;
  Variables variables_;
  size_t commands_ = 0;
  Words own_program_;
};

}  // namespace hone::sandbox
