#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// A command that writes more than this is stopped.
inline constexpr size_t flood_size = size_t{256} << 20U;

// The start and the end of a stream, with a line between them that says how much is left out.
class BoundedText {
 public:
  explicit BoundedText(size_t limit) : limit_(limit) {}

  void append(std::string_view bytes);
  size_t received() const { return received_; }
  bool is_cut() const { return received_ > limit_; }
  std::string text() const;

 private:
  size_t limit_;
  size_t received_ = 0;
  std::string kept_;
};

// Turns what a command writes into its Result, for every back end.
class OutputCollector {
 public:
  explicit OutputCollector(const Command& command)
      : command_(command), output_(command.most_output), errors_(command.most_output) {}

  // False if the command should be stopped.
  bool add(std::string_view bytes, bool is_error);
  Result result(int exit_code, bool timed_out) const;

 private:
  const Command& command_;
  BoundedText output_;
  BoundedText errors_;
  size_t received_ = 0;
  bool was_stopped_ = false;
};

// Runs a program of this machine that stands for `command`, with the command's input, deadline and limits.
Result run_as(const Command& command, Launch launch);

}  // namespace hone::sandbox
