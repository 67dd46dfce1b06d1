#include "skill/skill.hpp"

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

std::optional<Unreadable> why_not_text(std::string_view source) {
  if (starts_like_utf16(source)) {
    return Unreadable{.cause = "the file is UTF-16, which hosts do not read",
                      .hint = "save it as UTF-8; in PowerShell 7, `Set-Content -Encoding utf8NoBOM`"};
  }
  if (source.find('\0') != std::string_view::npos) {
    return Unreadable{.cause = "the file is binary, not text", .hint = "save it as plain text in UTF-8"};
  }
  if (const auto offset = first_invalid_byte(source)) {
    return Unreadable{
        .offset = *offset,
        .cause = "the file is not valid UTF-8",
        .hint = "reopen it in the encoding it was written in, such as Windows-1252, and save as UTF-8"};
  }
  return std::nullopt;
}

std::string text_of(const YamlEntry* entry) {
  return entry == nullptr || entry->value.is_null() ? "" : std::string(trim(entry->value.text));
}

}  // namespace

bool Skill::is_offered_to_model() const {
  return !is_one_of(lower_case(text_of(field("disable-model-invocation"))), {"true", "yes", "on", "1"});
}

bool Skill::has_entry() const {
  return !location.action_source.empty() || is_file(formatted("{}/{}", location.folder, entry_source));
}

Skill parse_skill(const SkillLocation& location, std::string source) {
  Skill skill{.location = location, .unreadable = why_not_text(source)};
  if (skill.unreadable && skill.unreadable->offset == 0) return skill;
  skill.source = std::move(source);
  if (skill.unreadable) return skill;
  skill.frontmatter = parse_frontmatter(skill.source);
  skill.name = text_of(skill.field("name"));
  skill.description = text_of(skill.field("description"));
  return skill;
}

Skill load_skill(const SkillLocation& location) {
  try {
    return parse_skill(location, read_file(location.file, largest_skill_file));
  } catch (const Error& error) {
    const bool is_huge = status_of(location.file).size > largest_skill_file;
    return {
        .location = location,
        .unreadable = Unreadable{.cause = error.what(),
                                 .hint = is_huge ? "move most of it to files in references/" : error.hint()}};
  }
}

}  // namespace hone
