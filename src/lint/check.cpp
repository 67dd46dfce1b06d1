#include "lint/check.hpp"

namespace hone::lint {
namespace {

size_t first_text_of_body(const Skill& skill) {
  return std::min(skill.source.find_first_not_of(" \t\r\n", skill.frontmatter.body_begin),
                  skill.source.size());
}

}  // namespace

const YamlNode* Check::text_field(std::string_view key) const {
  const YamlEntry* entry = skill.field(key);
  return entry != nullptr && entry->value.is_string() && !trim(entry->value.text).empty() ? &entry->value
                                                                                          : nullptr;
}

const Markdown& Check::markdown() {
  if (!markdown_) {
    markdown_.emplace();  // If parsing throws, one rule reports it and the others find nothing.
    markdown_ = parse_markdown(skill.source, skill.frontmatter.body_begin);
  }
  return *markdown_;
}

std::span<const CheckedLink> Check::links() {
  if (!links_) {
    links_.emplace();
    if (!may_have_file_links(skill.body())) return {};
    for (const FileLink& link : markdown().links) {
      links_->push_back({.link = &link, .target = read_link_target(link.target)});
    }
  }
  return *links_;
}

bool Check::is_built(std::string_view path) const {
  return (path == entry_bundle || path == parent_of(entry_bundle)) && skill.has_entry();
}

size_t Check::body_lines() {
  if (body_lines_ == 0)
    body_lines_ = 1 + count_line_breaks(std::string_view(skill.source).substr(first_text_of_body(skill)));
  return body_lines_;
}

Range Check::body_line(size_t number) const {
  size_t offset = first_text_of_body(skill);
  for (size_t line = 1; line < number; ++line) offset = next_line(skill.source, offset);
  return line_around(skill.source, offset);
}

bool mentions_any(std::string_view text, std::span<const std::string> phrases) {
  const std::string lowered = fold_case(text);
  return std::ranges::any_of(phrases,
                             [&](const std::string& phrase) { return contains(lowered, fold_case(phrase)); });
}

}  // namespace hone::lint
