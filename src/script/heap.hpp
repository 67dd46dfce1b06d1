#pragma once

#include <quickjs/quickjs.h>

#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace hone::script {

// The memory of one Context, counted and limited. QuickJS makes and frees small blocks all the time, so those
// are kept on a list for each size, and go back to the system only with the Heap.
class Heap {
 public:
  // For JS_NewRuntime2, with the Heap as its opaque pointer.
  static const JSMallocFunctions functions;

  size_t used() const { return used_; }
  // Also forgets any refusal. Past the limit it still gives a reserve of small blocks, since QuickJS needs
  // those to stop a script in good order.
  void limit_to(size_t bytes);
  bool has_refused() const { return has_refused_; }
  // It is called the first time that the reserve is used up, which QuickJS does not always survive.
  void set_last_warning(std::function<void()> warning) { last_warning_ = std::move(warning); }

 private:
  // A block is a word that holds its size in words, and then its content. That of a free one starts with a
  // pointer to the next.
  using Word = size_t;
  static constexpr size_t largest_small_block = 64;
  static constexpr size_t chunk_words = 8192;
  using Chunk = std::array<Word, chunk_words>;

  void* allocate(size_t size);
  void* resize(void* content, size_t size);
  void release(void* content);
  static size_t usable_size(const void* content);

  Word* take_small(size_t words);
  bool admits(size_t bytes);
  void* hand_out(Word* block, size_t words);

  std::array<Word*, largest_small_block + 1> free_lists_{};
  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::span<Word> untouched_;  // Of the last chunk.
  size_t used_ = 0;
  size_t limit_ = std::numeric_limits<size_t>::max() / 2;
  bool has_refused_ = false;
  std::function<void()> last_warning_;
};

}  // namespace hone::script
