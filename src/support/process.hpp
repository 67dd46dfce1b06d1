#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/deadline.hpp"
#include "support/descriptor.hpp"
#include "support/paths.hpp"

namespace hone {

enum class Streams : uint8_t {
  inherit,
  to_stderr,  // As inherit, but its stdout joins our stderr.
  capture,    // No input; stdout and stderr are collected together.
  converse,   // Pipes for stdin and stdout.
  separate,   // `input` is its stdin; stdout and stderr are read apart, with follow().
};

struct Launch {
  std::vector<std::string> arguments;  // The first is the program, looked for on PATH.
  Path folder;
  std::vector<std::string> environment;  // NAME=VALUE to set a variable, NAME alone to unset it.
  Streams streams = Streams::capture;
  // If given, these take the place of stdin and stdout.
  Path input_file;
  Path output_file;
  Path errors_file;  // Of stderr.

  bool inherits_environment = true;
  std::string input;
  std::string third_input;       // If given, what it reads from descriptor 3.
  std::vector<int> descriptors;  // If given, its stdin and then its stdout, whatever `streams` says.
};

struct Outcome {
  int exit_code = 0;  // 128 plus the signal, if one ended it.
  int signal = 0;
  bool timed_out = false;
  std::string output;
};

// Gets a piece of a child's stdout, or of its stderr. False means that the child should be stopped.
using OutputListener = std::function<bool(std::string_view bytes, bool is_error)>;

std::optional<Path> find_program(std::string_view name);

// A child in a session of its own. Neither it nor what it starts outlives this object.
class Process {
 public:
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // For Streams::converse. False once the child has gone.
  bool send(std::string_view bytes);
  bool receive(std::string& buffer);
  // False too once the deadline has passed.
  bool send(std::string_view bytes, Deadline deadline);
  bool receive(std::string& buffer, Deadline deadline);

  // For Streams::separate: passes on its output until it ends, and kills it once the time is up.
  Outcome follow(Deadline deadline, const OutputListener& listener);

  bool ends_within(std::chrono::milliseconds timeout);
  // For Streams::capture: what ends_within has collected.
  std::string_view output_so_far() const { return captured_; }
  // Kills it once the time is up.
  Outcome wait(std::chrono::milliseconds timeout = std::chrono::years(1));
  // SIGTERM, then SIGKILL if it is still there after `grace`.
  void stop(std::chrono::milliseconds grace);
  // The same, but it is asked by closing its stdin.
  void dismiss(std::chrono::milliseconds grace);

 private:
  bool has_ended() const;
  bool await_output(int milliseconds) const;
  Outcome finish();
  int kill_and_reap();

  pid_t id_ = -1;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string captured_;
};

}  // namespace hone
