#pragma once

#include "eval/run/run.hpp"
#include "support/json.hpp"

namespace hone::eval {

// A run as lines of JSON, in version 1 of skilled's protocol, for a program that follows it.
class EventLog {
 public:
  // Replaces the file.
  EventLog(const Path& file, sandbox::Variables attributes);

  void plan(const Report& report, std::span<const Task> tasks);
  void start(const Task& task);
  void finish(const Task& task, const Trial& trial);
  void tick();
  // COMPLETED, ERROR or CANCELLED. It is the last event.
  void close(std::string_view status);

 private:
  struct Iteration {
    size_t tasks = 0;
    std::optional<Stopwatch> watch;
    Tally tally;
  };

  Json task_fields(const Task& task) const;
  void write_progress(std::string_view phase);
  void write(std::string_view event, Json payload, bool is_last = false);

  Path file_;
  Descriptor descriptor_;
  sandbox::Variables attributes_;
  std::string id_;
  size_t sequence_ = 0;
  Stopwatch watch_;
  Deadline next_beat_;
  std::span<const Task> tasks_;
  size_t first_iteration_ = 1;
  size_t running_ = 0;
  Tally tally_;
  std::map<size_t, Iteration> iterations_;
};

}  // namespace hone::eval
