#pragma once

#include <cmark-gfm.h>

#include <memory_resource>

namespace hone::lint {

// Memory for one parse, on one thread, freed all at once. With malloc, making and freeing the tree's many
// small nodes takes as long as parsing; cmark-gfm's own arena is shared by all threads.
class MarkdownArena {
 public:
  MarkdownArena();
  MarkdownArena(const MarkdownArena&) = delete;
  MarkdownArena& operator=(const MarkdownArena&) = delete;
  ~MarkdownArena();

  cmark_mem* allocator() const { return allocator_; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  cmark_mem* allocator_;
};

}  // namespace hone::lint
