#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

constexpr std::string_view in_description[] = {"say what this skill does",
                                               "summarize the core capability in one sentence",
                                               "句话概述核心能力",
                                               "replace with description of the skill",
                                               "a brief description of what this skill does",
                                               "[todo",
                                               "lorem ipsum"};

constexpr std::string_view in_body[] = {"<!-- Summarize the core workflow in 1-2 sentences",
                                        "# Insert instructions below",
                                        "[TODO: 1-2 sentences",
                                        "[TODO: Replace with",
                                        "[TODO: Add content here",
                                        "Instructions for the agent to follow when this skill is activated."};

bool is_placeholder(std::string_view description) {
  const std::string lowered = lower_case(description);
  const bool is_marker =
      is_one_of(description.substr(0, description.find_first_of(":.")), {"TODO", "TBD", "FIXME"}) ||
      description.starts_with("TODO -") || is_one_of(lowered, {"todo", "tbd", "description"});
  return is_marker || std::ranges::any_of(in_description, [&](auto text) { return contains(lowered, text); });
}

void check_skill(Check& check) {
  const auto report = [&](Range range, std::string_view what) {
    check.report({.range = range,
                  .message = formatted("{} is still the template's placeholder", what),
                  .hint = "replace it with your own text"});
  };
  const YamlNode* description = check.text_field("description");
  if (description != nullptr && is_placeholder(check.skill.description))
    report(description->range, "the description");

  const YamlEntry* metadata = check.skill.field("metadata");
  const YamlEntry* author = metadata != nullptr ? metadata->value.find("author") : nullptr;
  if (author != nullptr && author->value.text == "your-name") report(author->value.range, "the author");

  const std::string_view body = check.skill.body();
  const bool has_todo = contains(body, "[TODO: ");
  for (const std::string_view text : in_body) {
    const size_t found = has_todo || !text.starts_with('[') ? find_text(body, text) : std::string_view::npos;
    if (found == std::string_view::npos) continue;
    const Range range = range_of(body.substr(found, text.size()), check.skill.source);
    if (is_in_code_span(check.skill.source, range.begin) ||
        check.markdown().code_block_at(range.begin) != nullptr)
      continue;
    report(range, "this text");
  }
}

}  // namespace

extern const Rule placeholder = {
    .id = "placeholder",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A template's placeholder text, left in",
    .explanation = R"md(
Knows the templates of hone, skill-kits, Anthropic's skill-creator and Vercel's `skills init`, and a description that
starts with TODO.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
