#include "lint/audit/file_check.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::lint::rules {
namespace {

constexpr size_t shortest_code = 4;

bool is_tag(char32_t character) {
  return character >= 0xE0000 && character <= 0xE007F;
}

bool is_override(char32_t character) {
  return character == 0x202D || character == 0x202E;
}

bool is_direction_control(char32_t character) {
  return (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  for (size_t offset = 0; offset < text.size();) characters += next_character(text, offset);
  return characters;
}

std::string spelt_by_tags(const std::u32string& run) {
  std::string text;
  for (const char32_t character : run) {
    if (character >= 0xE0020 && character < 0xE007F) text += static_cast<char>(character - 0xE0000);
  }
  return text;
}

// The flags of England, Scotland and Wales are a black flag, a region in tags, and a closing tag.
bool is_region_flag(std::string_view before, const std::u32string& run) {
  return before.ends_with("\U0001F3F4") && run.size() <= 8 && std::ranges::count(run, 0xE007F) == 1 &&
         std::ranges::all_of(spelt_by_tags(run), is_alphanumeric);
}

bool is_near_right_to_left_text(std::string_view text, size_t offset) {
  constexpr size_t reach = 200;
  const std::string_view nearby = text.substr(offset - std::min(offset, reach), 2 * reach);
  return std::ranges::any_of(characters_of(nearby),
                             [](char32_t letter) { return letter >= 0x590 && letter < 0x900; });
}

std::optional<std::string> what_it_hides(std::string_view text, Range range) {
  const std::u32string run = characters_of(range.in(text));
  if (std::ranges::any_of(run, is_tag)) {
    if (is_region_flag(text.substr(0, range.begin), run)) return std::nullopt;
    return formatted("invisible tag characters spell \"{}\"", shortened(spelt_by_tags(run), 120));
  }
  if (std::ranges::any_of(run, is_override) ||
      (std::ranges::any_of(run, is_direction_control) && !is_near_right_to_left_text(text, range.begin))) {
    return "a direction control makes this line read differently from how it is stored";
  }
  if (run.size() < shortest_code) return std::nullopt;
  return formatted("a run of {} invisible characters may carry hidden text", run.size());
}

void check_file(FileCheck& check) {
  if (!contains_any(check.text, "\xE2 \xEF \xF3")) return;
  // In UTF-8: U+200B-F, U+202A-E, U+2060-9, U+FE00-F, U+FEFF and U+E0000-E01FF.
  static const Regex invisible(
      R"((?:\xE2\x80[\x8B-\x8F\xAA-\xAE]|\xE2\x81[\xA0-\xA9]|\xEF\xB8[\x80-\x8F]|\xEF\xBB\xBF)"
      R"(|\xF3\xA0[\x80-\x87][\x80-\xBF])++)");
  for (const Match& match : invisible.find_all(check.text)) {
    if (auto message = what_it_hides(check.text, match.range)) {
      check.report({.range = match.range, .message = std::move(*message), .hint = "remove the characters"});
    }
  }
}

}  // namespace

extern const Rule hidden_unicode = {
    .id = "hidden-unicode",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "Characters that a model reads and a reviewer cannot see",
    .explanation = R"md(
Unicode tag characters spell out invisible text, and runs of zero-width characters or variation selectors encode it.
Direction overrides make a line read differently from how it runs. Flags, emoji, and the joiners and direction marks
of Arabic, Hebrew, Persian and Indic text are not reported.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
