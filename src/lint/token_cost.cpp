#include "lint/token_cost.hpp"

#include <cmath>

#include "skill/skill_files.hpp"
#include "support/unicode.hpp"

namespace hone::lint {
namespace {

enum class Run : uint8_t {
  word,
  digits,
  symbols,
  spaces,
  line_breaks,
  ideographs,
  other_letters,
  other_symbols
};

struct Price {
  double each_run;
  double each_character;
  size_t free_characters;
};

// Tokenizers first cut text into runs like these. The prices are a least-squares fit to o200k_base.
constexpr Price prices[] = {
    {1.0, 0.1, 6}, {1.0, 0.33, 2}, {0.9, 0.1, 2}, {0.1, 0.5, 1},
    {0.6, 0.0, 0}, {0.3, 0.7, 0},  {1.0, 0.2, 2}, {0.5, 0.5, 0},
};

Run run_of(char32_t character) {
  if (character >= 0x3040 && character < 0xD800) return Run::ideographs;
  if (character >= 0x2000) return Run::other_symbols;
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
  return static_cast<size_t>(std::lround(std::max(tokens, 0.0)));
}

TokenCost measure_cost(const Skill& skill) {
  const std::string_view body = trim(skill.body());
  return {.name = skill.name.empty() ? std::string(base_name(skill.location.folder)) : skill.name,
          .path = skill.location.file,
          .description = estimate_tokens(skill.description),
          .body = estimate_tokens(body),
          .references = skill.location.is_loose ? 0 : reference_tokens(skill.location),
          .body_lines = body.empty() ? 0 : static_cast<size_t>(std::ranges::count(body, '\n')) + 1};
}

}  // namespace hone::lint
