#include "support/text.hpp"

#include <array>
#include <charconv>

#include <numeric>

#include "support/format.hpp"

namespace hone {
namespace {

constexpr size_t longest_compared = 63;

// Edit distance without regard to case, where swapping two neighbours is one edit. Stops counting at `limit`.
size_t edit_distance(std::string_view left, std::string_view right, size_t limit) {
  std::array<std::array<uint8_t, longest_compared + 1>, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  const auto same = [&](size_t i, size_t j) { return to_lower(left[i - 1]) == to_lower(right[j - 1]); };
  for (size_t i = 1; i <= left.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& previous = rows[(i + 2) % 3];
    const auto& before = rows[(i + 1) % 3];
    row[0] = static_cast<uint8_t>(i);
    for (size_t j = 1; j <= right.size(); ++j) {
      int best = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) best = std::min(best, before[j - 2] + 1);
      row[j] = static_cast<uint8_t>(best);
    }
    if (std::ranges::min(std::span(row).first(right.size() + 1)) >= limit) return limit;
  }
  return rows[left.size() % 3][right.size()];
}

}  // namespace

std::vector<Edit> without_overlaps(std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.range.begin; });
  std::vector<Edit> kept;
  for (Edit& edit : edits) {
    if (kept.empty() || kept.back().range.end <= edit.range.begin) kept.push_back(std::move(edit));
  }
  return kept;
}

std::string apply_edits(std::string_view text, std::span<const Edit> edits) {
  std::string edited;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    edited.append(text.substr(copied, edit.range.begin - copied)).append(edit.replacement);
    copied = edit.range.end;
  }
  return edited.append(text.substr(copied));
}

Range line_around(std::string_view text, size_t offset) {
  offset = std::min(offset, text.size());
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  size_t end = std::min(text.find('\n', offset), text.size());
  if (end > begin && text[end - 1] == '\r') --end;
  return {.begin = begin, .end = end};
}

size_t count_line_breaks(std::string_view text) {
  // In blocks of a fixed size, which the compiler turns into vector instructions.
  constexpr size_t block = 64;
  size_t count = 0;
  for (; text.size() >= block; text.remove_prefix(block)) {
    uint8_t in_block = 0;
    for (size_t at = 0; at < block; ++at) in_block += text[at] == '\n' ? 1 : 0;
    count += in_block;
  }
  return count + static_cast<size_t>(std::ranges::count(text, '\n'));
}

size_t next_line(std::string_view text, size_t offset) {
  const size_t end = text.find('\n', offset);
  return end == std::string_view::npos ? text.size() : end + 1;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), to_lower);
  return lowered;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, to_lower, to_lower);
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
    replaced.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return replaced.append(text);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0; begin < text.size();) {
    const size_t found =
        separators.size() == 1 ? text.find(separators[0], begin) : text.find_first_of(separators, begin);
    const size_t end = std::min(found, text.size());
    if (end > begin) parts.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

size_t find_text(std::string_view text, std::string_view part) {
  // memchr is fastest when it seldom stops, so it looks for the byte of `part` that is rarest in prose and
  // code.
  constexpr std::string_view commonest_first = " etaoinsrlcdp\nu-mhf.g`*,yb/w:v_|()kx";
  const auto rarity = [&](char byte) { return commonest_first.find(byte); };
  if (part.empty()) return 0;
  const auto anchor = static_cast<size_t>(std::ranges::max_element(part, {}, rarity) - part.begin());
  for (size_t at = text.find(part[anchor], anchor); at != std::string_view::npos;
       at = text.find(part[anchor], at + 1)) {
    if (text.substr(at - anchor).starts_with(part)) return at - anchor;
  }
  return std::string_view::npos;
}

bool contains_any(std::string_view text, std::string_view words) {
  for (size_t end = 0; !words.empty(); words.remove_prefix(std::min(end + 1, words.size()))) {
    end = std::min(words.find(' '), words.size());
    if (contains(text, words.substr(0, end))) return true;
  }
  return false;
}

std::string list_in_words(std::span<const std::string_view> items, std::string_view conjunction) {
  if (items.size() < 2) return join(items, "");
  return formatted("{} {} {}", join(items.first(items.size() - 1), ", "), conjunction, items.back());
}

std::optional<std::string_view> closest_match(std::string_view word,
                                              std::span<const std::string_view> candidates) {
  std::optional<std::string_view> closest;
  size_t limit = word.size() < 8 ? 2 : 3;
  for (const std::string_view candidate : candidates) {
    const size_t longer = std::max(word.size(), candidate.size());
    if (longer > longest_compared || longer - std::min(word.size(), candidate.size()) >= limit) continue;
    if (const size_t distance = edit_distance(word, candidate, limit); distance < limit) {
      closest = candidate;
      limit = distance;
    }
  }
  return closest;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  if (const auto match = closest_match(word, candidates)) return formatted("did you mean `{}`?", *match);
  constexpr size_t most_listed = 12;
  if (candidates.size() > most_listed)
    return "choose from " + join(candidates.first(most_listed), ", ") + ", ...";
  return candidates.empty() ? "" : "choose from " + list_in_words(candidates, "or");
}

std::string percent_encode(std::string_view path) {
  std::string encoded;
  for (const char byte : path) {
    if (is_alphanumeric(byte) || std::string_view("-._~/").find(byte) != std::string_view::npos) {
      encoded += byte;
    } else {
      encoded += formatted("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return encoded;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

}  // namespace hone
