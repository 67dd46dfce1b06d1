#include "lint/token_cost.hpp"

#include <cmath>

#include "skill/name.hpp"
#include "skill/skill_files.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::lint {
namespace {

// Tokenizers first cut text into runs like these.
enum class Run : uint8_t {
  word,
  digits,
  symbols,
  spaces,
  line_breaks,
  han,
  kana,
  hangul,
  other_letters,
  pictures
};

struct Price {
  double each_run;
  double each_character;
  size_t free_characters;
};

// A non-negative least-squares fit to o200k_base, on public skills.
constexpr Price prices[] = {
    {.each_run = 0.84},                                                // word
    {.each_run = 1.21, .each_character = 0.30, .free_characters = 2},  // digits
    {.each_run = 0.86, .each_character = 0.65, .free_characters = 2},  // symbols
    {.each_run = 0.30, .each_character = 0.12, .free_characters = 1},  // spaces
    {.each_run = 0.68},                                                // line_breaks
    {.each_run = 0.26, .each_character = 0.71},                        // han
    {.each_run = 0.18, .each_character = 0.67},                        // kana
    {.each_character = 0.65},                                          // hangul
    {.each_run = 1.00, .each_character = 0.20, .free_characters = 2},  // other_letters
    {.each_run = 0.41, .each_character = 0.44},                        // pictures
};

Run run_of(char32_t character) {
  if (character >= 0x3040 && character < 0x3100) return Run::kana;
  if (character >= 0x3100 && character < 0xAC00) return Run::han;
  if (character >= 0xAC00 && character < 0xD800) return Run::hangul;
  if (character >= 0x2000) return Run::pictures;
  if (character >= 0x80) return Run::other_letters;
  const auto byte = static_cast<char>(character);
  if (is_digit(byte)) return Run::digits;
  if (is_alphanumeric(byte)) return Run::word;
  if (byte == '\n' || byte == '\r') return Run::line_breaks;
  return byte == ' ' || byte == '\t' ? Run::spaces : Run::symbols;
}

bool is_reference(const SkillFile& file) {
  return file.standing == Standing::member && file.status.size <= 10 * largest_skill_file &&
         file.path != skill_file_name && !file.path.starts_with("evals/") && !file.path.starts_with("src/") &&
         (extension_of(file.path) == ".md" || file.path.starts_with("references/"));
}

size_t reference_tokens(const SkillLocation& location) {
  size_t tokens = 0;
  try {
    for (const SkillFile& file : list_skill_files(location, boundary_of(location), Litter::skip).files) {
      const std::string content = is_reference(file) ? read_file(file.source) : "";
      if (content.find('\0') == std::string::npos) tokens += estimate_tokens(content);
    }
  } catch (const Error&) {
    return tokens;  // What hone cannot read, an agent cannot either.
  }
  return tokens;
}

}  // namespace

size_t estimate_tokens(std::string_view text) {
  double tokens = 0;
  Run run = Run::line_breaks;
  size_t length = 0;
  bool after_small_letter = false;
  for (size_t offset = 0; offset < text.size();) {
    const char first_byte = text[offset];
    const Run next = run_of(next_character(text, offset));
    if (next != run || (after_small_letter && is_upper(first_byte))) length = 0;
    run = next;
    after_small_letter = is_lower(first_byte);
    const Price& price = prices[static_cast<size_t>(run)];
    if (length++ == 0) tokens += price.each_run;
    // Long indents and rules are single tokens.
    const bool is_repeat =
        length > 2 && text[offset - 2] == first_byte && run != Run::digits && first_byte > 0;
    if (length > price.free_characters && !is_repeat) tokens += price.each_character;
  }
  return static_cast<size_t>(std::lround(tokens));
}

TokenCost measure_cost(const Skill& skill) {
  const std::string_view body = trim(skill.body());
  return {.name = skill.name.empty() ? std::string(base_name(skill.location.folder))
                                     : shortened(skill.name, longest_name),
          .path = skill.location.file,
          .description = estimate_tokens(skill.description),
          .body = estimate_tokens(body),
          .references = skill.location.is_loose ? 0 : reference_tokens(skill.location),
          .body_lines = body.empty() ? 0 : count_line_breaks(body) + 1};
}

}  // namespace hone::lint
