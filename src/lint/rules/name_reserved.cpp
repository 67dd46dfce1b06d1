#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

constexpr std::string_view everyday_commands[] = {
    "agents", "clear",  "compact", "config", "context", "diff",  "exit",   "export",
    "help",   "hooks",  "init",    "login",  "logout",  "mcp",   "memory", "permissions",
    "plan",   "plugin", "model",   "resume", "skills",  "status"};

void check_skill(Check& check) {
  const YamlNode* field = check.text_field("name");
  if (field == nullptr) return;
  const std::string name = lower_case(check.skill.name);
  const auto report = [&](std::string message, Flaw flaw, Level level) {
    check.report({.range = field->range,
                  .message = std::move(message),
                  .hint = "choose another name",
                  .flaw = flaw,
                  .level = level});
  };
  if (is_one_of(name, {"synced", "anthropic-skills"})) {
    report(formatted("Claude Code reserves the name `{}`", name), Flaw::reserved_name, Level::warn);
  } else if (is_one_of(name, everyday_commands)) {
    report(formatted("in Claude Code this skill replaces the command /{}", name), Flaw::none, Level::info);
  }
  for (const std::string_view word : {"claude", "anthropic"}) {
    if (contains(name, word))
      report(formatted("uploads may not have `{}` in a name", word), Flaw::vendor_in_name, Level::info);
  }
}

}  // namespace

extern const Rule name_reserved = {
    .id = "name-reserved",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A name that a host keeps for itself",
    .explanation = R"md(
Claude Code does not load a skill named `synced` or `anthropic-skills`, and lets a skill named like one of its
commands replace that command. claude.ai and the Claude API refuse `claude` and `anthropic` anywhere in a name, which
is only a note without one of those targets.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
