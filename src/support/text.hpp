#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Helpers for bytes and ASCII. Those that decode characters are in unicode.hpp.
namespace hone {

// Byte offsets into a text.
struct Range {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool contains(size_t offset) const { return begin <= offset && offset < end; }
  std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
};

struct Edit {
  Range range;
  std::string replacement;
};

// In order of position, less any edit that overlaps an earlier one.
std::vector<Edit> without_overlaps(std::vector<Edit> edits);
// The edits must be in order, and must not overlap.
std::string apply_edits(std::string_view text, std::span<const Edit> edits);

// Where `part`, which must be a view into `text`, lies in it.
inline Range range_of(std::string_view part, std::string_view text) {
  const auto begin = static_cast<size_t>(part.data() - text.data());
  return {.begin = begin, .end = begin + part.size()};
}

// The line that holds `offset`, without its LF or CRLF.
Range line_around(std::string_view text, size_t offset);
size_t count_line_breaks(std::string_view text);
// The start of the line after the one that holds `offset`, or the end of the text.
size_t next_line(std::string_view text, size_t offset);

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}
constexpr bool is_lower(char byte) {
  return byte >= 'a' && byte <= 'z';
}
constexpr bool is_upper(char byte) {
  return byte >= 'A' && byte <= 'Z';
}
constexpr bool is_alphanumeric(char byte) {
  return is_digit(byte) || is_lower(byte) || is_upper(byte);
}
constexpr char to_lower(char byte) {
  return is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte;
}

std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Empty parts are left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// As text.find(part), which is slow when the first byte of `part` is a common one.
size_t find_text(std::string_view text, std::string_view part);

inline bool contains(std::string_view text, std::string_view part) {
  return (text.size() < 256 ? text.find(part) : find_text(text, part)) != std::string_view::npos;
}

// Whether it has one of `words`, which are separated by spaces.
bool contains_any(std::string_view text, std::string_view words);

template <class Items>
bool is_one_of(std::string_view word, const Items& items) {
  return std::find(std::begin(items), std::end(items), word) != std::end(items);
}
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> items) {
  return std::ranges::find(items, word) != items.end();
}

template <class Items>
std::string join(const Items& items, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& item : items) {
    if (!first) joined += separator;
    joined += item;
    first = false;
  }
  return joined;
}

// "a", "a and b", "a, b and c".
std::string list_in_words(std::span<const std::string_view> items, std::string_view conjunction = "and");

// The candidate that `word` is most likely a mistyping of, if any is close enough.
std::optional<std::string_view> closest_match(std::string_view word,
                                              std::span<const std::string_view> candidates);
// "did you mean `x`?" if a candidate is close, else "choose from a, b or c".
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

// Escapes all but unreserved characters and "/", for the path of a URL.
std::string percent_encode(std::string_view path);
std::string percent_decode(std::string_view text);

}  // namespace hone
