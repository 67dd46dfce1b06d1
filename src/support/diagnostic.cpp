#include "support/diagnostic.hpp"

#include "support/unicode.hpp"

namespace hone {
namespace {

constexpr size_t bytes_before = 60;
constexpr size_t excerpt_bytes = 150;

size_t character_start(std::string_view text, size_t offset) {
  const size_t earliest = offset - std::min<size_t>(offset, 3);
  while (offset > earliest && offset < text.size() && is_continuation_byte(text[offset])) --offset;
  return offset;
}

// Fills in the part of the line around `range`. It looks only nearby, as a line may be megabytes long.
void add_excerpt(Span& span, std::string_view text, Range range) {
  const size_t from = character_start(text, range.begin - std::min(range.begin, bytes_before));
  const size_t to = character_start(text, std::min(text.size(), from + excerpt_bytes));
  const std::string_view window = text.substr(from, to - from);
  const Range line = line_around(window, range.begin - from);
  if (line.begin == 0 && from > 0 && text[from - 1] != '\n') span.excerpt = "…";
  const auto place = [&](size_t offset) {
    return static_cast<uint32_t>(span.excerpt.size() + std::min(offset - from, line.end) - line.begin);
  };
  span.underline_begin = place(range.begin);
  span.underline_end = place(range.end);
  span.excerpt += line.in(window);
  if (line.end == window.size() && to < text.size() && text[to] != '\n' && text[to] != '\r')
    span.excerpt += "…";
}

}  // namespace

std::string_view level_name(Level level) {
  constexpr std::string_view names[] = {"off", "info", "warn", "error"};
  return names[static_cast<size_t>(level)];
}

Span SpanFinder::find(Range range) {
  range.begin = std::min(range.begin, text_.size());
  range.end = std::clamp(range.end, range.begin, text_.size());
  if (range.begin < offset_) *this = SpanFinder(text_);
  if (offset_ == 0 && range.begin > 0 && text_.starts_with(byte_order_mark)) {
    offset_ = std::min(range.begin, byte_order_mark.size());
  }

  std::string_view passed = text_.substr(offset_, range.begin - offset_);
  if (const size_t breaks = count_line_breaks(passed); breaks > 0) {
    passed.remove_prefix(passed.rfind('\n') + 1);
    line_ += static_cast<uint32_t>(breaks);
    column_ = 1;
  }
  column_ += static_cast<uint32_t>(character_count(passed));
  offset_ = range.begin;

  const std::string_view marked = range.in(text_);
  const auto width = static_cast<uint32_t>(character_count(line_around(marked, 0).in(marked)));
  Span span{.line = line_, .column = column_, .end_column = column_ + width};
  add_excerpt(span, text_, range);
  return span;
}

size_t count_level(std::span<const Diagnostic> diagnostics, Level level) {
  return static_cast<size_t>(std::ranges::count(diagnostics, level, &Diagnostic::level));
}

}  // namespace hone
