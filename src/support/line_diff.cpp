#include "support/line_diff.hpp"

#include <cstdint>

namespace hone {
namespace {

using Lines = std::span<const std::string_view>;

constexpr size_t largest_table = 4'000'000;

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (size_t offset = 0; offset < text.size(); offset += lines.back().size())
    lines.push_back(text.substr(offset, next_line(text, offset) - offset));
  return lines;
}

// For each pair of places, how many lines the rests have in common, in order.
class CommonLines {
 public:
  CommonLines(Lines before, Lines after) : width_(after.size() + 1) {
    if ((before.size() + 1) * width_ > largest_table) return;
    counts_.resize((before.size() + 1) * width_);
    for (size_t row = before.size(); row-- > 0;) {
      for (size_t column = after.size(); column-- > 0;) {
        counts_[(row * width_) + column] = before[row] == after[column]
                                               ? at(row + 1, column + 1) + 1
                                               : std::max(at(row + 1, column), at(row, column + 1));
      }
    }
  }

  uint32_t at(size_t row, size_t column) const {
    return counts_.empty() ? 0 : counts_[(row * width_) + column];
  }

 private:
  size_t width_;
  std::vector<uint32_t> counts_;
};

}  // namespace

std::vector<Edit> line_edits(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> all_old = lines_of(before);
  const std::vector<std::string_view> all_new = lines_of(after);
  const auto [old_start, new_start] = std::ranges::mismatch(all_old, all_new);
  Lines old_lines(old_start, all_old.end());
  Lines new_lines(new_start, all_new.end());
  size_t offset = old_lines.empty() ? before.size() : range_of(old_lines[0], before).begin;
  while (!old_lines.empty() && !new_lines.empty() && old_lines.back() == new_lines.back()) {
    old_lines = old_lines.first(old_lines.size() - 1);
    new_lines = new_lines.first(new_lines.size() - 1);
  }
  const CommonLines common(old_lines, new_lines);
  std::vector<Edit> edits;
  for (size_t row = 0, column = 0; row < old_lines.size() || column < new_lines.size();) {
    const bool has_both = row < old_lines.size() && column < new_lines.size();
    if (has_both && old_lines[row] == new_lines[column]) {
      offset += old_lines[row++].size();
      ++column;
      continue;
    }
    if (edits.empty() || edits.back().range.end != offset) edits.push_back({.range = {offset, offset}});
    if (has_both ? common.at(row + 1, column) >= common.at(row, column + 1) : row < old_lines.size()) {
      edits.back().range.end = offset += old_lines[row++].size();
    } else {
      edits.back().replacement += new_lines[column++];
    }
  }
  return edits;
}

}  // namespace hone
