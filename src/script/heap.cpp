#include "script/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace hone::script {
namespace {

constexpr size_t reserve_bytes = size_t{16} << 20U;

// QuickJS decides from `malloc_size` when to collect cycles.
template <class Change>
void* counted(JSMallocState* state, const Change& change) {
  Heap& heap = *static_cast<Heap*>(state->opaque);
  void* block = change(heap);
  state->malloc_size = heap.used();
  return block;
}

// Its size, and room for at least the pointer of a free list.
constexpr size_t words_for(size_t bytes) {
  return 1 + std::max<size_t>((bytes + sizeof(size_t) - 1) / sizeof(size_t), 1);
}

}  // namespace

constexpr JSMallocFunctions Heap::functions = {
    .js_malloc = [](JSMallocState* state,
                    size_t size) { return counted(state, [&](Heap& heap) { return heap.allocate(size); }); },
    .js_free =
        [](JSMallocState* state, void* block) {
          counted(state, [&](Heap& heap) {
            heap.release(block);
            return nullptr;
          });
        },
    .js_realloc =
        [](JSMallocState* state, void* block, size_t size) {
          return counted(state, [&](Heap& heap) { return heap.resize(block, size); });
        },
    .js_malloc_usable_size = usable_size};

void Heap::limit_to(size_t bytes) {
  limit_ = bytes;
  has_refused_ = false;
}

bool Heap::admits(size_t bytes) {
  has_refused_ = has_refused_ || used_ > limit_ || bytes > limit_ - used_;
  if (!has_refused_) return true;
  if (used_ < limit_ + reserve_bytes) return bytes < largest_small_block * sizeof(Word);
  if (last_warning_) std::exchange(last_warning_, nullptr)();
  return false;
}

void* Heap::allocate(size_t size) {
  if (!admits(size)) return nullptr;
  const size_t words = words_for(size);
  const bool is_small = words <= largest_small_block;
  return hand_out(is_small ? take_small(words) : static_cast<Word*>(std::malloc(words * sizeof(Word))),
                  words);
}

void* Heap::resize(void* content, size_t size) {
  if (size == 0) {
    release(content);
    return nullptr;
  }
  if (content == nullptr) return allocate(size);
  const size_t before = usable_size(content);
  if (size > before && !admits(size - before)) return nullptr;
  Word* block = static_cast<Word*>(content) - 1;
  const size_t old_words = *block;
  const size_t words = words_for(size);
  if (words == old_words) return content;
  if (std::min(words, old_words) > largest_small_block) {
    Word* moved = static_cast<Word*>(std::realloc(block, words * sizeof(Word)));
    if (moved != nullptr) used_ -= old_words * sizeof(Word);
    return hand_out(moved, words);
  }
  void* moved = allocate(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, content, std::min(size, before));
  release(content);
  return moved;
}

void Heap::release(void* content) {
  if (content == nullptr) return;
  Word* block = static_cast<Word*>(content) - 1;
  used_ -= *block * sizeof(Word);
  if (*block > largest_small_block) return std::free(block);
  *static_cast<Word**>(content) = std::exchange(free_lists_[*block], block);
}

size_t Heap::usable_size(const void* content) {
  return content == nullptr ? 0 : (static_cast<const Word*>(content)[-1] - 1) * sizeof(Word);
}

Heap::Word* Heap::take_small(size_t words) {
  if (Word* block = free_lists_[words]) {
    free_lists_[words] = *reinterpret_cast<Word**>(block + 1);
    return block;
  }
  try {
    if (untouched_.size() < words)
      untouched_ = *chunks_.emplace_back(std::make_unique_for_overwrite<Chunk>());
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  return std::exchange(untouched_, untouched_.subspan(words)).data();
}

// With no block, it notes a refusal.
void* Heap::hand_out(Word* block, size_t words) {
  if (block == nullptr) {
    has_refused_ = true;
    return nullptr;
  }
  *block = words;
  used_ += words * sizeof(Word);
  return block + 1;
}

}  // namespace hone::script
