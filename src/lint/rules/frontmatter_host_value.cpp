#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

std::span<const std::string_view> choices_for(std::string_view key) {
  static constexpr std::string_view efforts[] = {"low", "medium", "high", "xhigh", "max"};
  static constexpr std::string_view contexts[] = {"fork"};
  static constexpr std::string_view shells[] = {"bash", "powershell"};
  static constexpr std::string_view switches[] = {"true", "false", "yes", "no", "on", "off", "1", "0"};
  if (key == "effort") return efforts;
  if (key == "context") return contexts;
  if (key == "shell") return shells;
  if (is_one_of(key, {"disable-model-invocation", "user-invocable", "background"})) return switches;
  return {};
}

void check_skill(Check& check) {
  for (const auto& [key, value] : check.fields()) {
    const auto choices = choices_for(key.text);
    if (choices.empty() || is_one_of(lower_case(value.text), choices)) continue;
    check.report({.range = value.range,
                  .message = formatted("this is not a value that `{}` takes", key.text),
                  .hint = suggestion(value.text, choices)});
  }
}

}  // namespace

extern const Rule frontmatter_host_value = {
    .id = "frontmatter-host-value",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A value that a host's own key does not take",
    .explanation = R"md(
Covers Claude Code's `effort`, `context` and `shell`, and the switches `disable-model-invocation`, `user-invocable`
and `background`.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
