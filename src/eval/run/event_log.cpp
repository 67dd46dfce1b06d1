#include "eval/run/event_log.hpp"

#include <fcntl.h>

#include <cerrno>

#include "eval/run/home.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/timestamp.hpp"

namespace hone::eval {
namespace {

constexpr std::chrono::seconds heartbeat{30};

Json with_counts(const Tally& tally, const Json& fields) {
  Json payload = {{"passed", tally.passed},
                  {"failed", tally.failed},
                  {"errored", tally.errors},
                  {"skipped", tally.skipped}};
  payload.update(fields);
  return payload;
}

}  // namespace

EventLog::EventLog(const Path& file, sandbox::Variables attributes)
    : file_(file),
      descriptor_(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)),
      attributes_(std::move(attributes)),
      id_(new_id()) {
  if (!descriptor_) throw io_error("write", file.native(), errno);
}

void EventLog::plan(const Report& report, std::span<const Task> tasks) {
  tasks_ = tasks;
  first_iteration_ = report.plan->first_iteration;
  for (const Task& task : tasks) ++iterations_[task.repeat].tasks;
  write("run_started", {{"engine", report.engine},
                        {"skill_name", report.skill_name},
                        {"task_total", tasks.size()},
                        {"iterations_total", iterations_.size()}});
  write_progress("executing");
}

Json EventLog::task_fields(const Task& task) const {
  const auto index = &task - tasks_.data() + 1;
  return {{"task_id", formatted("task-{}", index)},
          {"iteration", first_iteration_ + task.repeat - 1},
          {"case_id", task.subject->id},
          {"configuration", task.arm->name},
          {"task_index", index},
          {"task_total", tasks_.size()},
          {"title", task.subject->title}};
}

void EventLog::start(const Task& task) {
  if (Iteration& iteration = iterations_[task.repeat]; !iteration.watch) {
    iteration.watch.emplace();
    write("iteration_started", {{"iteration", first_iteration_ + task.repeat - 1}});
  }
  ++running_;
  write("case_started", task_fields(task));
  write_progress("executing");
}

void EventLog::finish(const Task& task, const Trial& trial) {
  Iteration& iteration = iterations_[task.repeat];
  --running_;
  tally_.add(trial);
  iteration.tally.add(trial);
  Json payload = task_fields(task);
  payload.update({{"completed_tasks", tally_.total()},
                  {"status", name_of(trial.status)},
                  {"duration_ms", trial.milliseconds + trial.judge_milliseconds}});
  if (trial.is_sample() && trial.grading) payload["pass_rate"] = trial.grading->pass_rate();
  write("case_completed", std::move(payload));
  write_progress("executing");
  if (iteration.tally.total() < iteration.tasks) return;
  write("iteration_completed",
        with_counts(iteration.tally, {{"iteration", first_iteration_ + task.repeat - 1},
                                      {"invocation_completed_tasks", tally_.total()},
                                      {"duration_ms", iteration.watch->milliseconds()}}));
}

void EventLog::tick() {
  if (has_passed(next_beat_)) write_progress("executing");
}

void EventLog::close(std::string_view status) {
  running_ = 0;
  write_progress("finalizing");
  write("run_finished",
        with_counts(tally_, {{"status", status},
                             {"completed_tasks", tally_.total()},
                             {"duration_ms", watch_.milliseconds()}}),
        true);
}

void EventLog::write_progress(std::string_view phase) {
  next_beat_ = deadline_in(heartbeat);
  write("run_progress", with_counts(tally_, {{"phase", phase},
                                             {"task_total", tasks_.size()},
                                             {"completed_tasks", tally_.total()},
                                             {"running_tasks", running_},
                                             {"elapsed_ms", watch_.milliseconds()}}));
}

void EventLog::write(std::string_view event, Json payload, bool is_last) {
  Json line = {{"protocol_version", 1},
               {"event_version", 1},
               {"sequence_number", ++sequence_},
               {"invocation_id", id_},
               {"time", time_text(std::time(nullptr))},
               {"event", event}};
  if (is_last) line["last_event"] = true;
  if (!attributes_.empty()) line["attributes"] = attributes_;
  line["payload"] = std::move(payload);
  if (!write_all(descriptor_.get(), wire_text(line) + "\n")) throw io_error("write", file_.native(), errno);
}

}  // namespace hone::eval
