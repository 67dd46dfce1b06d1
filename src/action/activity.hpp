#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>

namespace hone::action {

// What a worker is doing, in memory that it shares with hone, so that hone knows even if it hangs or dies.
// Calls are numbered from 1, in the order in which they are sent.
class Activity {
 public:
  // In a file of its own, which this extends to the size that is needed.
  static std::shared_ptr<Activity> map(int descriptor);

  // For the worker. False if hone has taken the call back.
  bool start_call(uint32_t call);
  void begin_turn(uint32_t call);
  void end_turn() { turn_began_ = 0; }

  // Lets the worker start no more calls, and returns the last that it did start.
  uint32_t close();
  // The call whose code is running, or 0.
  uint32_t running_call() const { return turn_began_ == 0 ? 0 : running_call_.load(); }
  // For how long code has been running without a pause.
  std::chrono::nanoseconds turn_length() const;

  static constexpr uint32_t most_calls = 1U << 30U;

 private:
  static constexpr uint32_t closed_bit = 1U << 31U;

  std::atomic<uint32_t> last_started_;
  std::atomic<uint32_t> running_call_;
  std::atomic<int64_t> turn_began_;
};

}  // namespace hone::action
