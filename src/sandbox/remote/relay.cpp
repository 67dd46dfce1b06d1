#include "sandbox/remote/relay.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "support/error.hpp"

namespace hone::sandbox {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds shortest_pause{5};
constexpr milliseconds longest_pause{500};

Descriptor open_pipe(const Path& path, int flags) {
  Descriptor pipe(open(path.c_str(), flags | O_CLOEXEC));
  if (!pipe) throw io_error("open", path.native(), errno);
  return pipe;
}

}  // namespace

Relay::Relay(std::unique_ptr<PolledCommand> command) : command_(std::move(command)) {
  for (const Path& path : {pipes_.path() / "input", pipes_.path() / "output"}) {
    if (mkfifo(path.c_str(), 0600) != 0) throw io_error("create", path.native(), errno);
  }
}

std::unique_ptr<Process> Relay::connect() {
  auto process = std::make_unique<Process>(
      Launch{.arguments = {"/bin/sh", "-c", R"(cat <"$0/output" & exec cat >"$0/input")", pipes_.path()},
             .streams = Streams::converse});
  // Each of these waits for the stand-in to open the other end.
  Descriptor input = open_pipe(pipes_.path() / "input", O_RDONLY);
  Descriptor output = open_pipe(pipes_.path() / "output", O_WRONLY);
  thread_ = std::jthread([this, input = std::move(input),
                          output = std::move(output)](const std::stop_token& stop) mutable {
    try {
      carry(stop, input, output);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the stand-in's output ends, as a dead command's would.
    }
    output = Descriptor();
  });
  return process;
}

void Relay::carry(const std::stop_token& stop, const Descriptor& input, const Descriptor& output) {
  std::array<char, 65536> chunk;
  for (milliseconds pause = shortest_pause; !stop.stop_requested();
       pause = std::min(pause * 2, longest_pause)) {
    if (await_input(input.get(), deadline_in(pause))) {
      const ssize_t count = read(input.get(), chunk.data(), chunk.size());
      if (count <= 0) return;
      command_->send({chunk.data(), static_cast<size_t>(count)});
      pause = shortest_pause;
    }
    std::string bytes;
    const bool is_running = command_->receive(bytes);
    if (!write_all(output.get(), bytes) || !is_running) return;
  }
}

}  // namespace hone::sandbox
