#include "lint/markdown_arena.hpp"

#include <algorithm>
#include <cstring>

namespace hone::lint {
namespace {

constexpr size_t first_block = size_t{96} << 10U;

// The library's allocator takes no context.
thread_local std::pmr::memory_resource* current_memory = nullptr;

// Each block is preceded by its size, for reallocate.
void* allocate(size_t size) {
  auto* header = static_cast<size_t*>(current_memory->allocate(sizeof(size_t) + size, alignof(size_t)));
  *header = size;
  return header + 1;
}

void* allocate_zeroed(size_t count, size_t size) {
  return std::memset(allocate(count * size), 0, count * size);
}

void* reallocate(void* block, size_t size) {
  if (block == nullptr) return allocate(size);
  return std::memcpy(allocate(size), block, std::min(size, *(static_cast<size_t*>(block) - 1)));
}

cmark_mem functions = {.calloc = allocate_zeroed, .realloc = reallocate, .free = [](void* /*block*/) {}};

}  // namespace

MarkdownArena::MarkdownArena() : memory_(first_block), allocator_(&functions) {
  current_memory = &memory_;
}

MarkdownArena::~MarkdownArena() {
  current_memory = nullptr;
}

}  // namespace hone::lint
