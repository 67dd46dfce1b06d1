#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "support/interrupt.hpp"
#include "support/platform.hpp"

namespace hone {

void parallel_for(size_t count, const std::function<void(size_t)>& work, size_t grain) {
  std::atomic<size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto take_items = [&] {
    try {
      for (size_t index = next++; index < count && !failed; index = next++) {
        throw_if_interrupted();
        work(index);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };

  {
    const size_t threads = std::min<size_t>(count / grain, platform::processor_count());
    std::vector<std::jthread> helpers;
    for (size_t started = 1; started < threads; ++started) helpers.emplace_back(take_items);
    take_items();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hone
