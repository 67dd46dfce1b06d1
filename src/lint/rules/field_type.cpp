#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

constexpr size_t longest_compatibility = 500;

// Commas inside parentheses belong to one tool's pattern.
bool separates_with_commas(std::string_view tools) {
  int depth = 0;
  return std::ranges::any_of(tools, [&](char byte) {
    depth += (byte == '(' ? 1 : 0) - (byte == ')' ? 1 : 0);
    return byte == ',' && depth == 0;
  });
}

void check_skill(Check& check) {
  for (const auto& [key, value] : check.fields()) {
    if (!is_one_of(key.text, {"license", "compatibility", "allowed-tools"})) continue;
    const size_t length = character_count(trim(value.text));
    if (key.text == "allowed-tools" && (value.is_list() || separates_with_commas(value.text))) {
      check.report(
          {.range = value.range,
           .message = "the specification wants `allowed-tools` as one text, with spaces between tools",
           .hint = "write it as `allowed-tools: Read Grep`",
           .flaw = Flaw::type_beyond_specification,
           .level = Level::off});
    } else if (!value.is_string()) {
      check.report({.range = value.is_null() ? key.range : value.range,
                    .message = formatted("`{}` must be text, but it is {}", key.text, value.type_in_words()),
                    .hint = value.is_null() ? "give it a value, or remove it"
                                            : "write it as one line of text, in quotes"});
    } else if (key.text == "compatibility" && (length == 0 || length > longest_compatibility)) {
      check.report({.range = value.range,
                    .message = formatted("`compatibility` has {} characters; 1 to {} are allowed", length,
                                         longest_compatibility),
                    .hint = length == 0 ? "remove it" : "move the details to the body"});
    }
  }
}

}  // namespace

extern const Rule field_type = {
    .id = "field-type",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A `license`, `compatibility` or `allowed-tools` of the wrong form",
    .explanation = R"md(
All three are text, and `compatibility` has 1 to 500 characters. Hosts take `allowed-tools` as a list or with commas,
so those forms are errors only under `--target spec`.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
