#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hone {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr char32_t invalid_character = 0x110000;

constexpr bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

// Decodes the character at `offset` and steps past it. A byte that is not UTF-8 gives invalid_character.
char32_t next_character(std::string_view text, size_t& offset);

size_t character_count(std::string_view text);
std::optional<size_t> first_invalid_byte(std::string_view text);
bool starts_like_utf16(std::string_view text);

// Columns taken in a terminal.
size_t display_width(std::string_view text);

// Whether it is a control, direction or invisible character.
bool is_hidden(char32_t character);

// Makes a stranger's text safe for one line of a terminal: control, direction and invisible characters are
// spelt out, as in <U+001B>.
std::string printable(std::string_view text);

// The same for a text to be read or piped whole: it keeps tabs, line feeds and the invisible characters that
// scripts need, and drops carriage returns.
std::string printable_lines(std::string_view text);

// In lower case, whatever the script.
std::string fold_case(std::string_view text);

}  // namespace hone
