#include "support/diff.hpp"

#include "support/format.hpp"

namespace hone {
namespace {

constexpr int context_lines = 3;

// Whole lines of the text, and what they become.
std::vector<Edit> by_lines(std::string_view text, std::span<const Edit> edits) {
  std::vector<Edit> changes;
  for (size_t index = 0; index < edits.size();) {
    const size_t begin = line_around(text, edits[index].range.begin).begin;
    Edit change{.range = {.begin = begin, .end = begin}};
    size_t copied = begin;
    do {
      const Edit& edit = edits[index++];
      change.replacement.append(text.substr(copied, edit.range.begin - copied)).append(edit.replacement);
      copied = edit.range.end;
      const bool ends_with_line = copied > edit.range.begin && text[copied - 1] == '\n' &&
                                  (change.replacement.empty() || change.replacement.ends_with('\n'));
      change.range.end = ends_with_line ? copied : next_line(text, copied);
    } while (index < edits.size() && edits[index].range.begin < change.range.end);
    change.replacement.append(text.substr(copied, change.range.end - copied));
    changes.push_back(std::move(change));
  }
  return changes;
}

size_t lines_before(std::string_view text, size_t offset) {
  for (int line = 0; line < context_lines && offset > 0; ++line) offset = line_around(text, offset - 1).begin;
  return offset;
}

size_t lines_after(std::string_view text, size_t offset) {
  for (int line = 0; line < context_lines; ++line) offset = next_line(text, offset);
  return offset;
}

struct Hunk {
  std::string lines;
  size_t old_count = 0;
  size_t new_count = 0;

  void add(char mark, std::string_view text) {
    for (size_t at = 0; at < text.size(); at = next_line(text, at)) {
      lines.append(1, mark).append(text.substr(at, next_line(text, at) - at));
      if (!lines.ends_with('\n')) lines += "\n\\ No newline at end of file\n";
      if (mark != '+') ++old_count;
      if (mark != '-') ++new_count;
    }
  }
};

}  // namespace

std::string unified_diff(std::string_view path, std::string_view text, std::span<const Edit> edits) {
  const std::vector<Edit> changes = by_lines(text, edits);
  std::string diff = formatted("--- a/{0}\n+++ b/{0}\n", path);
  size_t shown = 0;
  size_t old_line = 1;
  size_t new_line = 1;
  for (size_t index = 0; index < changes.size();) {
    const size_t begin = lines_before(text, changes[index].range.begin);
    const size_t skipped = count_line_breaks(text.substr(shown, begin - shown));
    shown = begin;
    Hunk hunk;
    do {
      const Edit& change = changes[index++];
      hunk.add(' ', text.substr(shown, change.range.begin - shown));
      hunk.add('-', change.range.in(text));
      hunk.add('+', change.replacement);
      shown = change.range.end;
    } while (index < changes.size() &&
             lines_before(text, changes[index].range.begin) <= lines_after(text, shown));
    hunk.add(' ', text.substr(shown, lines_after(text, shown) - shown));
    shown = lines_after(text, shown);
    diff += formatted("@@ -{},{} +{},{} @@\n{}", old_line + skipped, hunk.old_count, new_line + skipped,
                      hunk.new_count, hunk.lines);
    old_line += skipped + hunk.old_count;
    new_line += skipped + hunk.new_count;
  }
  return diff;
}

}  // namespace hone
