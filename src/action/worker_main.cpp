#include "action/worker_main.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "action/confinement.hpp"
#include "action/failures.hpp"
#include "action/skill_runtime.hpp"

namespace hone::action {
namespace {

// For all calls together, in multiples of the limit for one, beside what the program itself takes.
constexpr size_t memory_factor = 8;
constexpr size_t base_memory = size_t{512} << 20U;

class Inbox {
 public:
  // Ends the life of the frames taken so far. Exits once hone has hung up.
  void await(std::optional<Deadline> deadline) {
    pollfd source{.fd = STDIN_FILENO, .events = POLLIN};
    if (deadline && poll(&source, 1, poll_time(*deadline)) <= 0) return;
    const ssize_t count = read(STDIN_FILENO, buffer_.data(), buffer_.size());
    if (count > 0) return reader_.add({buffer_.data(), static_cast<size_t>(count)});
    if (count == 0 || errno != EINTR) _exit(0);
  }

  std::optional<Frame> next() { return reader_.next(); }

  Frame await_next() {
    for (;; await(std::nullopt)) {
      if (const std::optional<Frame> frame = next()) return *frame;
    }
  }

 private:
  FrameReader reader_{std::numeric_limits<uint32_t>::max()};
  std::array<char, size_t{64} << 10U> buffer_;
};

SkillSetup read_setup(Fields fields) {
  return {.bytecode = std::string(fields.next()),
          .credentials = std::string(fields.next()),
          .limits = {.computing = std::chrono::milliseconds(fields.next_number()),
                     .memory_bytes = fields.next_number(),
                     .body_bytes = fields.next_number()}};
}

[[noreturn]] void serve(Outbox& outbox) {
  // Once confined, it could not read the machine's time zone.
  setenv("TZ", "UTC0", 1);
  tzset();
  const std::shared_ptr<Activity> activity = Activity::map(STDOUT_FILENO);
  Inbox inbox;
  // This message holds the skill's code, but none of that is looked at until the process is confined.
  SkillSetup setup = read_setup(inbox.await_next().fields);
  confine_this_process(base_memory + (memory_factor * setup.limits.memory_bytes));

  SkillRuntime runtime(std::move(setup), *activity, outbox);
  while (true) {
    while (std::optional<Frame> frame = inbox.next()) runtime.handle(*frame);
    runtime.run_due_timers();
    outbox.flush();
    inbox.await(runtime.next_timer());
  }
}

}  // namespace

void worker_main() {
  Outbox outbox;
  try {
    serve(outbox);
  } catch (const std::exception& error) {
    Failure failure = crash_failure();
    failure.message.append(": ").append(error.what());
    outbox.send_failure(0, failure);
    outbox.flush();
  }
  _exit(1);
}

}  // namespace hone::action
