#pragma once

#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "lint/rule.hpp"
#include "skill/location.hpp"

namespace hone::lint {

struct Settings {
  size_t body_lines_fail = 500;
  size_t body_lines_warn = 400;
  size_t description_minimum = 80;
  size_t overlap_percent = 65;
  size_t listing_characters = 0;
  std::vector<std::string> trigger_hints = {"use when", "trigger",     "when the user", "use this skill when",
                                            "use for",  "use it when", "use this when", "when asked",
                                            "when you", "whenever",    "何时",          "触发",
                                            "用户提到", "用户要求",    "时使用",        "时调用"};
  std::vector<std::string> negative_hints = {"do not", "don't", "don’t", "avoid", "not for", "never",
                                             "不要",   "禁用",  "禁止",  "不应",  "不适用",  "不用于"};
  std::vector<std::string> allowed_keys;

  std::map<const Rule*, Level> levels;
  std::vector<const Host*> targets;
  std::vector<std::string> ignored;  // Patterns for skill folders, relative to the workspace.
  Path baseline;
  std::vector<Diagnostic> warnings;  // About the settings themselves.
};

struct Option {
  std::string_view rule;
  std::string_view name;
  std::string_view skill_kits_name;
  std::variant<size_t Settings::*, std::vector<std::string> Settings::*> field;
  std::string_view meaning;
};

std::span<const Option> rule_options();

// The defaults, under the nearest .skillkitrc.json, under hone.yaml.
Settings read_settings(const Surroundings& surroundings);

}  // namespace hone::lint
