#pragma once

#include <quickjs/quickjs.h>

#include <cstddef>
#include <limits>

namespace hone::script {

// The memory of one Context, counted and limited.
class Heap {
 public:
  // For JS_NewRuntime2, with the Heap as its opaque pointer.
  static const JSMallocFunctions functions;

  size_t used() const { return used_; }
  // Also forgets any refusal.
  void limit_to(size_t bytes);
  bool has_refused() const { return has_refused_; }

 private:
  void* allocate(size_t size);
  void* resize(void* block, size_t size);
  void release(void* block);
  bool admits(size_t more);

  size_t used_ = 0;
  size_t limit_ = std::numeric_limits<size_t>::max();
  bool has_refused_ = false;
};

}  // namespace hone::script
