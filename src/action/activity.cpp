#include "action/activity.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "support/error.hpp"

namespace hone::action {
namespace {

int64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

std::shared_ptr<Activity> Activity::map(int descriptor) {
  void* memory = ftruncate(descriptor, sizeof(Activity)) == 0
                     ? mmap(nullptr, sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) throw io_error("share", "memory with a worker", errno);
  return {static_cast<Activity*>(memory), [](Activity* activity) { munmap(activity, sizeof(Activity)); }};
}

bool Activity::start_call(uint32_t call) {
  uint32_t last = last_started_ & ~closed_bit;
  return last_started_.compare_exchange_strong(last, call);
}

void Activity::begin_turn(uint32_t call) {
  running_call_ = call;
  turn_began_ = now();
}

uint32_t Activity::close() {
  return last_started_.fetch_or(closed_bit) & ~closed_bit;
}

std::chrono::nanoseconds Activity::turn_length() const {
  const int64_t began = turn_began_;
  return std::chrono::nanoseconds(began <= 0 ? 0 : now() - began);
}

}  // namespace hone::action
