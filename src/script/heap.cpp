#include "script/heap.hpp"

#include <malloc.h>

#include <cstdlib>

namespace hone::script {
namespace {

// QuickJS decides from `malloc_size` when to collect cycles.
template <class Change>
void* counted(JSMallocState* state, const Change& change) {
  Heap& heap = *static_cast<Heap*>(state->opaque);
  void* block = change(heap);
  state->malloc_size = heap.used();
  return block;
}

}  // namespace

const JSMallocFunctions Heap::functions = {
    .js_malloc = [](JSMallocState* state,
                    size_t size) { return counted(state, [&](Heap& heap) { return heap.allocate(size); }); },
    .js_free = [](JSMallocState* state,
                  void* block) { counted(state, [&](Heap& heap) { return heap.resize(block, 0); }); },
    .js_realloc =
        [](JSMallocState* state, void* block, size_t size) {
          return counted(state, [&](Heap& heap) { return heap.resize(block, size); });
        },
    .js_malloc_usable_size = [](const void* block) { return malloc_usable_size(const_cast<void*>(block)); }};

void Heap::limit_to(size_t bytes) {
  limit_ = bytes;
  has_refused_ = false;
}

bool Heap::admits(size_t more) {
  if (used_ <= limit_ && more <= limit_ - used_) return true;
  has_refused_ = true;
  return false;
}

void* Heap::allocate(size_t size) {
  void* block = admits(size) ? std::malloc(size) : nullptr;
  used_ += malloc_usable_size(block);
  has_refused_ = has_refused_ || block == nullptr;
  return block;
}

void* Heap::resize(void* block, size_t size) {
  if (size == 0) {
    release(block);
    return nullptr;
  }
  const size_t before = malloc_usable_size(block);
  if (size > before && !admits(size - before)) return nullptr;
  void* moved = std::realloc(block, size);
  if (moved != nullptr) used_ += malloc_usable_size(moved) - before;
  return moved;
}

void Heap::release(void* block) {
  used_ -= malloc_usable_size(block);
  std::free(block);
}

}  // namespace hone::script
