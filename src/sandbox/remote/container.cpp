#include "sandbox/remote/container.hpp"

#include <csignal>
#include <random>

#include "sandbox/output.hpp"
#include "sandbox/remote/shell_sandbox.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

constexpr std::chrono::minutes start_time{2};
constexpr std::chrono::seconds removal_time{30};

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string fresh_name() {
  std::random_device random;
  return formatted("hone-{:08x}{:08x}", random(), random());
}

// The value of --mount is a line of CSV.
std::string mount_option(const Path& source, const std::string& place, bool is_writable) {
  const auto field = [](std::string_view name, std::string_view value) {
    return formatted(R"("{}={}")", name, replace_all(value, "\"", "\"\""));
  };
  return formatted("--mount=type=bind,{},{}{}", field("source", source.native()), field("target", place),
                   is_writable ? "" : ",readonly");
}

Error start_error(const Path& program, const std::string& image, std::string_view output) {
  const std::string name = program.filename();
  const std::string complaint = shortened(join(split(output, "\r\n"), " "), 300);
  const bool lacks_image = contains(complaint, "No such image") || contains(complaint, "image not known");
  return {
      ErrorCode::missing_tool,
      formatted("{} cannot start a container: {}", name, complaint.empty() ? "it gave no answer" : complaint),
      lacks_image ? formatted("hone pulls no image: run `{} pull {}`", name, shortened(image))
                  : formatted("check that `{} run {} sh -c true` works; HONE_CONTAINERS chooses between "
                              "docker and podman",
                              name, shortened(image))};
}

// Holds the stdin of keep.sh, and so the life of the container.
class Keeper {
 public:
  // The shell joins the client's complaints to its output.
  explicit Keeper(const Words& run)
      : client_({.arguments = Words{"/bin/sh", "-c", R"(exec "$@" 2>&1)", "sh"} + run,
                 .streams = Streams::converse}) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  // The client ends once it has removed the container.
  ~Keeper() { client_.dismiss(removal_time); }

  // False if the container did not start, and `output` then says why.
  bool await_start(std::string& output) {
    for (const Deadline deadline = deadline_in(start_time); !contains(output, "hone is ready\n");) {
      if (!client_.receive(output, deadline)) return false;
    }
    return true;
  }

  void start_entrypoint() { client_.send("\n"); }

 private:
  Process client_;
};

class Container : public ShellSandbox {
 public:
  Container(const Settings& settings, Path program)
      : ShellSandbox(settings), program_(std::move(program)), keeper_(run_words(settings)) {
    if (std::string output; !keeper_.await_start(output)) throw start_error(program_, settings.image, output);
    make_folders(settings);
    keeper_.start_entrypoint();
  }

 protected:
  Result launch(const std::string& line, const Command& command) override {
    Command fed = command;
    fed.input.insert(0, line + "\n");
    Result result = run_as(fed, exec_launch());
    // The client's failures look like the command's own.
    const bool may_be_gone = result.exit_code == 128 + SIGKILL || result.errors.starts_with("Error");
    if (may_be_gone && !result.timed_out && !result.was_stopped) check_alive();
    return result;
  }

  std::unique_ptr<Process> launch_to_converse(const std::string& line) override {
    Launch launch = exec_launch();
    launch.streams = Streams::converse;
    launch.errors_file = "/dev/null";
    auto process = std::make_unique<Process>(launch);
    process->send(line + "\n");
    return process;
  }

 private:
  std::string place_of(const Share& share) const {
    return share.place_in_home.empty() ? share.source.native() : path_in(home(), share.place_in_home);
  }

  Words run_words(const Settings& settings) const {
    Words words = {program_,
                   "run",
                   "--rm",
                   "--interactive",
                   "--pull=never",
                   "--log-driver=none",
                   "--name=" + name_,
                   "--entrypoint=sh"};
    if (!settings.has_network) words.emplace_back("--network=none");
    for (const Share& share : settings.shares)
      words.push_back(mount_option(real_path(share.source), place_of(share), share.is_writable));
    const Words keep = script("keep", Words{workspace()} + settings.entrypoint);
    return words + Words{"--", settings.image} + Words(keep.begin() + 1, keep.end());
  }

  // The image's user may not be able to make them, and the folders that a mount needs are made as root's.
  void make_folders(const Settings& settings) {
    Words folders = {workspace(), std::string(parent_of(home())), home()};
    for (const Share& share : settings.shares) {
      for (auto folder = parent_of(share.place_in_home); !folder.empty(); folder = parent_of(folder))
        folders.push_back(path_in(home(), folder));
    }
    const Words make = {"sh", "-c", R"sh(mkdir -p "$@" && chown "$(stat -c %u:%g /proc/1/)" "$@")sh", "sh"};
    const Result result = run_as({.deadline = deadline_in(start_time)},
                                 {.arguments = Words{program_, "exec", "--user=0", name_} + make + folders});
    if (result.exit_code != 0) throw start_error(program_, settings.image, result.errors);
  }

  Launch exec_launch() const {
    return {.arguments = Words{program_, "exec", "--interactive", name_} + script("launch")};
  }

  void check_alive() const {
    const Result probe = run_as({.input = "exit 0\n", .deadline = deadline_in(start_time)}, exec_launch());
    if (probe.exit_code == 0) return;
    throw Error(ErrorCode::io, "the container has stopped: " + shortened(trim(probe.errors), 200),
                "a command may have killed its first process, or it ran out of memory");
  }

  Path program_;
  std::string name_ = fresh_name();
  Keeper keeper_;
};

}  // namespace

std::vector<std::string_view> container_programs() {
  const std::string_view chosen = variable("HONE_CONTAINERS");
  return chosen.empty() ? std::vector<std::string_view>{"docker", "podman"} : std::vector{chosen};
}

std::unique_ptr<Sandbox> open_container(const Settings& settings) {
  if (!settings.allowed_egress.empty()) {
    throw Error(ErrorCode::invalid_input, "a container cannot be limited to some hosts",
                "use `network_policy: deny_all`, or the environment `opensandbox`");
  }
  for (const std::string_view name : container_programs()) {
    if (std::optional<Path> program = find_program(name))
      return std::make_unique<Container>(settings, std::move(*program));
  }
  throw Error(ErrorCode::missing_tool,
              formatted("a container needs {} on PATH", list_in_words(container_programs(), "or")),
              "install it, or pass `--runtime none` to run confined on this machine");
}

}  // namespace hone::sandbox
