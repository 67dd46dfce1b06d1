#pragma once

#include <array>

#include "sandbox/remote/opensandbox_api.hpp"

namespace hone::sandbox {

// One run of launch.sh under execd, the daemon in each sandbox of OpenSandbox. execd gives a command no
// stdin, and its events lose line ends and bytes that are not UTF-8. So all three streams are files, read by
// polling.
class ExecdJob {
 public:
  // The files are named `stem` and an extension, which must need no quoting.
  ExecdJob(OpenSandboxApi& execd, const std::string& stem, std::string_view input);

  // Passes on new output, until the listener returns false. True if there was any.
  bool read(const OutputListener& listener);
  // Once it has ended, and all its output has been read.
  std::optional<int> exit_code() const { return exit_code_; }

 private:
  struct Stream {
    std::string path;
    uint64_t offset = 0;
  };

  void upload(const std::string& input_path, std::string_view input);
  std::string start(const std::string& input_path);
  std::string download(Stream& stream, uint64_t size);

  OpenSandboxApi& execd_;
  std::array<Stream, 2> streams_;  // stdout and stderr.
  std::string id_;
  std::optional<int> exit_code_;
};

// Runs launch.sh to its end, as ShellSandbox::launch does.
Result run_in_execd(OpenSandboxApi& execd, const std::string& stem, const std::string& line,
                    const Command& command);

}  // namespace hone::sandbox
