#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <thread>

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"
#include "support/pipe.hpp"
#include "support/platform.hpp"

namespace hone {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t most_output = size_t{16} << 20U;

// False at the end of the stream, which it then closes.
bool read_some(Descriptor& source, std::string& buffer) {
  std::array<char, 65536> chunk;
  const ssize_t count = read(source.get(), chunk.data(), chunk.size());
  if (count > 0) {
    buffer.append(chunk.data(), static_cast<size_t>(count));
  } else {
    source = Descriptor();
  }
  return count > 0;
}

std::vector<std::string> child_environment(const Launch& launch) {
  const std::vector<std::string>& changes = launch.environment;
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<std::string> entries;
  for (char** entry = environ; launch.inherits_environment && *entry != nullptr; ++entry) {
    if (std::ranges::find(changes, name_of(*entry), name_of) == changes.end()) entries.emplace_back(*entry);
  }
  std::ranges::copy_if(changes, std::back_inserter(entries),
                       [](auto& change) { return contains(change, "="); });
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// Returns 0 or an errno value. A descriptor of -1 means the stream is inherited.
int spawn(pid_t& id, const Launch& launch, const std::array<int, 4>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int source : streams) {
    if (source >= 0) posix_spawn_file_actions_adddup2(&actions, source, number);
    ++number;
  }
  if (!launch.input_file.empty())
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, launch.input_file.c_str(), O_RDONLY, 0);
  if (!launch.output_file.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, launch.output_file.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }

  if (!launch.errors_file.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, launch.errors_file.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }

  sigset_t ignored_by_us;
  sigemptyset(&ignored_by_us);
  sigaddset(&ignored_by_us, SIGPIPE);
  sigaddset(&ignored_by_us, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> arguments = launch.arguments;
  if (!launch.folder.empty() && launch.folder != current_folder()) {
    // glibc 2.28, our baseline, cannot change folder in posix_spawn.
    arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", launch.folder});
  }
  std::vector<std::string> environment = child_environment(launch);
  const int result = posix_spawnp(&id, arguments[0].c_str(), &actions, &attributes,
                                  pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return result;
}

}  // namespace

std::optional<Path> find_program(std::string_view name) {
  for (const std::string_view folder : split(variable("PATH"), ":")) {
    Path candidate = current_folder() / folder / name;
    if (const FileStatus status = status_of(candidate); status.type == FileType::file && status.executable) {
      return candidate;
    }
  }
  return std::nullopt;
}

Process::Process(const Launch& launch) {
  Pipe input;
  Pipe output;
  Pipe errors;
  if (launch.streams != Streams::inherit && launch.streams != Streams::to_stderr) output = open_pipe();
  if (launch.streams == Streams::capture || launch.streams == Streams::converse) input = open_pipe();
  if (launch.streams == Streams::separate) {
    input.read_end = platform::memory_file(launch.input);
    errors = open_pipe();
  }
  const Descriptor third =
      launch.third_input.empty() ? Descriptor() : platform::memory_file(launch.third_input);
  std::array<int, 4> streams = {
      input.read_end.get(), launch.streams == Streams::to_stderr ? STDERR_FILENO : output.write_end.get(),
      (launch.streams == Streams::capture ? output : errors).write_end.get(), third.get()};
  std::ranges::copy(launch.descriptors, streams.begin());
  if (const int failure = spawn(id_, launch, streams); failure != 0) {
    throw io_error("start", launch.arguments[0], failure);
  }
  note_child_group(id_);
  if (launch.streams == Streams::converse) input_ = std::move(input.write_end);
  output_ = std::move(output.read_end);
  errors_ = std::move(errors.read_end);
}

Process::~Process() {
  if (id_ >= 0) kill_and_reap();
}

bool Process::send(std::string_view bytes) {
  return write_all(input_.get(), bytes);
}

bool Process::send(std::string_view bytes, Deadline deadline) {
  while (!bytes.empty() && !has_passed(deadline)) {
    std::array<pollfd, 2> sources = {
        {{.fd = input_.get(), .events = POLLOUT}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
    poll(sources.data(), sources.size(), poll_time(deadline));
    throw_if_interrupted();
    if (sources[0].revents == 0) continue;
    // A pipe that is ready takes this much without blocking.
    const std::string_view piece = bytes.substr(0, PIPE_BUF);
    if (!send(piece)) return false;
    bytes.remove_prefix(piece.size());
  }
  return bytes.empty();
}

bool Process::receive(std::string& buffer) {
  return receive(buffer, no_deadline());
}

bool Process::receive(std::string& buffer, Deadline deadline) {
  return output_ && !has_passed(deadline) && await_input(output_.get(), deadline) &&
         read_some(output_, buffer);
}

Outcome Process::follow(Deadline deadline, const OutputListener& listener) {
  const Descriptor exit = platform::exit_descriptor(id_);
  const auto pass_on = [&](Descriptor& source, const pollfd& state) {
    std::string bytes;
    return state.revents == 0 || !read_some(source, bytes) || listener(bytes, &source == &errors_);
  };
  for (bool is_over = false; !has_passed(deadline);) {
    std::array<pollfd, 4> sources = {{{.fd = output_.get(), .events = POLLIN},
                                      {.fd = errors_.get(), .events = POLLIN},
                                      {.fd = exit.get(), .events = POLLIN},
                                      {.fd = interrupt_descriptor(), .events = POLLIN}}};
    const int patience = exit ? poll_time(deadline) : 5;
    poll(sources.data(), sources.size(), is_over ? 0 : patience);
    throw_if_interrupted();
    const bool is_drained = is_over && sources[0].revents == 0 && sources[1].revents == 0;
    if (is_drained || !pass_on(output_, sources[0]) || !pass_on(errors_, sources[1])) return finish();
    is_over = has_ended();
    // What it left in the background could keep the pipes full for ever.
    if (is_over) kill(-id_, SIGKILL);
  }
  Outcome outcome = finish();
  outcome.timed_out = true;
  return outcome;
}

bool Process::ends_within(std::chrono::milliseconds timeout) {
  // The end of the output is not the end of the child: a grandchild may hold the pipe, or the child close it.
  for (const Clock::time_point deadline = Clock::now() + timeout; !has_ended();) {
    if (Clock::now() > deadline) return false;
    if (await_output(output_ ? 50 : 1)) read_some(output_, captured_);
    if (captured_.size() > most_output) captured_.erase(0, most_output / 2);
    throw_if_interrupted();
  }
  return true;
}

Outcome Process::wait(std::chrono::milliseconds timeout) {
  const bool is_in_time = ends_within(timeout);
  Outcome outcome = finish();
  outcome.timed_out = !is_in_time;
  outcome.output = std::move(captured_);
  while (outcome.output.size() < 2 * most_output && await_output(0) && read_some(output_, outcome.output)) {
  }
  return outcome;
}

void Process::stop(std::chrono::milliseconds grace) {
  if (id_ < 0) return;
  kill(-id_, SIGTERM);
  dismiss(grace);
}

void Process::dismiss(std::chrono::milliseconds grace) {
  if (id_ < 0) return;
  input_ = Descriptor();
  for (const Clock::time_point deadline = Clock::now() + grace; !has_ended() && Clock::now() < deadline;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill_and_reap();
}

// Leaves the child unreaped, so that its id cannot pass to another process before we signal its group.
bool Process::has_ended() const {
  siginfo_t child{};
  return waitid(P_PID, static_cast<id_t>(id_), &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid != 0;
}

bool Process::await_output(int milliseconds) const {
  std::array<pollfd, 2> sources = {
      {{.fd = output_.get(), .events = POLLIN}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
  return poll(sources.data(), sources.size(), milliseconds) > 0 && sources[0].revents != 0;
}

Outcome Process::finish() {
  const int status = kill_and_reap();
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return {.exit_code = signal != 0 ? 128 + signal : WEXITSTATUS(status), .signal = signal};
}

int Process::kill_and_reap() {
  kill(-id_, SIGKILL);
  forget_child_group(id_);
  int status = 0;
  waitpid(std::exchange(id_, -1), &status, 0);
  return status;
}

}  // namespace hone
