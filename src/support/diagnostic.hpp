#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace hone {

enum class Level : uint8_t { off, info, warn, error };

std::string_view level_name(Level level);

// A place in a file, with enough of its line to show. Lines and columns count from 1, columns in characters.
struct Span {
  uint32_t line = 1;
  uint32_t column = 1;
  uint32_t end_column = 1;
  // Byte offsets of the part of `excerpt` to underline.
  uint32_t underline_begin = 0;
  uint32_t underline_end = 0;
  std::string excerpt;
};

// Turns byte ranges into spans. Asking in order of position takes one pass over the text.
class SpanFinder {
 public:
  explicit SpanFinder(std::string_view text) : text_(text) {}
  // A range of several lines is cut to its first.
  Span find(Range range);

 private:
  std::string_view text_;
  size_t offset_ = 0;
  uint32_t line_ = 1;
  uint32_t column_ = 1;
};

// Something to tell the user about a place in a file: a lint finding, a compile error, a bad setting.
struct Diagnostic {
  std::string_view rule;  // Of static storage, as are `kind` and `hosts`.
  Level level = Level::error;
  std::string path;  // Absolute; renderers shorten it.
  Span span;
  std::string message;
  std::string hint;
  std::string_view kind;
  std::vector<std::string_view> hosts;
  bool fixable = false;
};

size_t count_level(std::span<const Diagnostic> diagnostics, Level level);

inline bool has_errors(std::span<const Diagnostic> diagnostics) {
  return count_level(diagnostics, Level::error) > 0;
}

}  // namespace hone
