#include "lint/settings.hpp"

#include <nlohmann/json.hpp>

#include "support/format.hpp"
#include "support/json.hpp"

namespace hone::lint {
namespace {

using Count = size_t Settings::*;
using Words = std::vector<std::string> Settings::*;

const Option options[] = {
    {"body-line-limit", "max", "bodyLinesFail", &Settings::body_lines_fail, "The most lines allowed."},
    {"body-line-soft", "max", "bodyLinesWarn", &Settings::body_lines_warn,
     "The most lines without a warning."},
    {"description-length", "min", "descriptionMinChars", &Settings::description_minimum,
     "The fewest characters."},
    {"description-trigger", "hints", "triggerHints", &Settings::trigger_hints,
     "Phrases to look for, in any case."},
    {"description-negative", "hints", "negativeHints", &Settings::negative_hints,
     "Phrases to look for, in any case."},
    {"description-overlap", "percent", "", &Settings::overlap_percent,
     "The share of words that counts as alike."},
    {"frontmatter-unknown-key", "allow", "", &Settings::allowed_keys, "Keys of your own."},
    {"listing-budget", "characters", "", &Settings::listing_characters,
     "A budget in place of each host's; 0 for theirs."},
};

std::vector<std::string_view> skill_kits_names() {
  std::vector<std::string_view> names;
  for (const Option& option : options) {
    if (!option.skill_kits_name.empty()) names.push_back(option.skill_kits_name);
  }
  return names;
}

const Option* find_skill_kits_option(std::string_view name) {
  const auto* found = std::ranges::find(options, name, &Option::skill_kits_name);
  return found == std::end(options) || name.empty() ? nullptr : found;
}

bool set_from_json(Settings& settings, const Option& option, const nlohmann::json& value) {
  if (const auto* count = std::get_if<Count>(&option.field)) {
    if (!value.is_number() || value < 0 || value > 1e15) return false;
    settings.*(*count) = value.get<size_t>();
  } else {
    if (!value.is_array() || !std::ranges::all_of(value, &nlohmann::json::is_string)) return false;
    settings.*std::get<Words>(option.field) = value.get<std::vector<std::string>>();
  }
  return true;
}

// skill-kits passes over an option that it cannot use, so here that is a warning and not an error.
void read_skill_kits_settings(Settings& settings, const Path& path) {
  const nlohmann::json document = read_json_file(path);
  if (!document.is_object() || !document.contains("lint") || !document["lint"].is_object()) return;
  for (const auto& [name, value] : document["lint"].items()) {
    const Option* option = find_skill_kits_option(name);
    if (option != nullptr && set_from_json(settings, *option, value)) continue;
    const std::string source = read_edited_file(path);
    const size_t offset = source.find('"' + name + '"');
    const bool wants_count = option != nullptr && std::holds_alternative<Count>(option->field);
    settings.warnings.push_back(
        {.rule = "settings",
         .level = Level::warn,
         .path = path,
         .span = SpanFinder(source).find({.begin = offset, .end = offset + name.size() + 2}),
         .message = formatted("`{}` is ignored: {}", name,
                              option == nullptr ? "there is no such option" : "wrong type"),
         .hint = option == nullptr ? suggestion(name, skill_kits_names())
                                   : formatted("give {}", wants_count ? "a number" : "a list of strings")});
  }
}

void set_from_yaml(Settings& settings, const Option& option, const SettingsFile& file,
                   const YamlNode& value) {
  if (const auto* count = std::get_if<Count>(&option.field)) {
    settings.*(*count) = file.count(value);
    if (option.name == "percent" && file.count(value) > 100)
      throw file.error_at(value.range, "expected 0 to 100");
  } else {
    settings.*std::get<Words>(option.field) = file.texts(value);
  }
}

Level read_level(const SettingsFile& file, const YamlNode& value) {
  constexpr std::string_view names[] = {"off", "info", "warn", "error"};
  return static_cast<Level>(file.choice(value, names));
}

void read_rule(Settings& settings, const SettingsFile& file, const Rule& rule, const YamlNode& node) {
  if (!node.is_map()) {
    settings.levels[&rule] = read_level(file, node);
    return;
  }
  std::vector<std::string_view> keys = {"level"};
  for (const Option& option : options) {
    if (option.rule == rule.id) keys.push_back(option.name);
  }
  for (const auto& [key, value] : file.entries(node, keys)) {
    if (key.text == "level") settings.levels[&rule] = read_level(file, value);
    for (const Option& option : options) {
      if (option.rule == rule.id && option.name == key.text) set_from_yaml(settings, option, file, value);
    }
  }
}

void read_targets(Settings& settings, const SettingsFile& file, const YamlNode& node) {
  for (const YamlNode& item : node.is_list() ? std::span(node.items) : std::span(&node, 1)) {
    settings.targets.push_back(&hosts()[file.choice(item, host_ids())]);
  }
}

void read_workspace_settings(Settings& settings, const Workspace& workspace) {
  const SettingsFile& file = workspace.settings;
  const YamlEntry* section = file.root().find("lint");
  if (section == nullptr) return;
  std::vector<std::string_view> keys = skill_kits_names();
  keys.insert(keys.begin(), {"rules", "targets", "ignore", "baseline"});
  for (const auto& [key, value] : file.entries(section->value, keys)) {
    if (key.text == "targets") read_targets(settings, file, value);
    if (key.text == "ignore") settings.ignored = file.texts(value);
    if (key.text == "baseline") settings.baseline = workspace.root / file.text(value);
    if (const Option* option = find_skill_kits_option(key.text))
      set_from_yaml(settings, *option, file, value);
    if (key.text != "rules") continue;
    std::vector<std::string_view> ids = rule_ids();
    ids.resize(lint_rules().size());
    for (const YamlEntry& rule : file.entries(value, ids)) {
      read_rule(settings, file, *find_rule(rule.key.text), rule.value);
    }
  }
}

}  // namespace

std::span<const Option> rule_options() {
  return options;
}

Settings read_settings(const Surroundings& surroundings) {
  Settings settings;
  if (!surroundings.skill_kits_settings.empty())
    read_skill_kits_settings(settings, surroundings.skill_kits_settings);
  if (surroundings.workspace) read_workspace_settings(settings, *surroundings.workspace);
  return settings;
}

}  // namespace hone::lint
