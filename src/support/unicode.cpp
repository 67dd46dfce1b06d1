#include "support/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "support/format.hpp"
#include "support/text.hpp"

namespace hone {

bool is_hidden(char32_t character) {
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(character))) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return true;
    case UTF8PROC_CATEGORY_CF:
      return character != 0x200C && character != 0x200D;  // Emoji and several scripts need the joiners.
    default:
      return character >= 0xE0000 && character <= 0xE01EF;
  }
}

char32_t next_character(std::string_view text, size_t& offset) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset);
  utf8proc_int32_t character = *bytes;
  const auto remaining = static_cast<utf8proc_ssize_t>(text.size() - offset);
  const utf8proc_ssize_t length = character < 0x80 ? 1 : utf8proc_iterate(bytes, remaining, &character);
  offset += length > 0 ? static_cast<size_t>(length) : 1;
  return length > 0 ? static_cast<char32_t>(character) : invalid_character;
}

size_t character_count(std::string_view text) {
  return text.size() - static_cast<size_t>(std::ranges::count_if(text, is_continuation_byte));
}

std::optional<size_t> first_invalid_byte(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    // Most text is ASCII, which can be passed eight bytes at a time.
    if (uint64_t word = 0; offset + sizeof word <= text.size()) {
      std::memcpy(&word, text.data() + offset, sizeof word);
      if ((word & 0x8080808080808080U) == 0) {
        offset += sizeof word;
        continue;
      }
    }
    const size_t start = offset;
    if (next_character(text, offset) == invalid_character) return start;
  }
  return std::nullopt;
}

bool starts_like_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

size_t display_width(std::string_view text) {
  size_t width = 0;
  for (size_t offset = 0; offset < text.size();) {
    const auto character = static_cast<utf8proc_int32_t>(next_character(text, offset));
    width += character < 0x80 ? 1 : static_cast<size_t>(utf8proc_charwidth(character));
  }
  return width;
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(text);
  std::string shown;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char32_t character = next_character(text, offset);
    if (character == '\t') {
      shown += "  ";
    } else if (character == invalid_character) {
      shown += formatted("<{:02X}>", static_cast<unsigned char>(text[start]));
    } else if (is_hidden(character)) {
      shown += formatted("<U+{:04X}>", static_cast<uint32_t>(character));
    } else {
      shown += text.substr(start, offset - start);
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const char32_t character = next_character(text, offset);
    const std::string_view bytes = text.substr(start, offset - start);
    const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    const bool is_plain =
        character == '\n' || character == '\t' || (!is_control && character != invalid_character);
    if (character != '\r') shown += is_plain ? std::string(bytes) : printable(bytes);
  }
  return shown;
}

std::string fold_case(std::string_view text) {
  std::string folded;
  for (size_t offset = 0; offset < text.size();) {
    const auto character = static_cast<utf8proc_int32_t>(next_character(text, offset));
    if (character < 0x80) {
      folded += to_lower(static_cast<char>(character));
    } else {
      std::array<char, 4> bytes{};
      const auto size = utf8proc_encode_char(utf8proc_tolower(character),
                                             reinterpret_cast<utf8proc_uint8_t*>(bytes.data()));
      folded.append(bytes.data(), static_cast<size_t>(size));
    }
  }
  return folded;
}

}  // namespace hone
