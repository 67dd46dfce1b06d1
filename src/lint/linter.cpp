#include "lint/linter.hpp"

#include "lint/check.hpp"
#include "lint/suppressions.hpp"

namespace hone::lint {

namespace rules {
extern const Rule skill_file_unreadable;
}

namespace {

// A build gives an action skill its frontmatter, and a folder of its name. Its page goes into a prompt whole,
// so it cannot move part of that to other files.
bool spares_action_skills(const Rule& rule) {
  return is_one_of(rule.id, {"frontmatter-missing", "name-matches-dir", "body-line-limit"});
}

Level level_of(const RuleFinding& found, const Settings& settings) {
  const Level usual = found.finding.level.value_or(found.rule->level);
  const auto refuses = [&](const Host* target) { return target->refuses_flaw(found.finding.flaw); };
  const bool is_refused = std::ranges::any_of(settings.targets, refuses);
  if (const auto chosen = settings.levels.find(found.rule); chosen != settings.levels.end()) {
    // A rule's findings that only matter to some host stay quiet when its usual ones are given another level.
    const bool is_dormant = usual == Level::off && found.rule->level != Level::off && !is_refused;
    return is_dormant ? Level::off : chosen->second;
  }
  return is_refused ? Level::error : usual;
}

}  // namespace

const Linter::Configuration& Linter::configuration_for(const SkillLocation& skill) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(skill.workspace(), skill.surroundings->skill_kits_settings);
  if (const auto found = configurations_.find(key); found != configurations_.end()) return found->second;

  Configuration configuration{.settings =
                                  options_.essential_only ? Settings() : read_settings(*skill.surroundings)};
  Settings& settings = configuration.settings;
  if (!options_.targets.empty()) settings.targets = options_.targets;
  if (const Path file = options_.baseline.value_or(settings.baseline); !file.empty()) {
    configuration.baseline.emplace(file);
  }
  warnings_.insert(warnings_.end(), settings.warnings.begin(), settings.warnings.end());
  return configurations_.emplace(key, std::move(configuration)).first->second;
}

std::vector<RuleFinding> Linter::find(const Skill& skill) {
  Check check(skill, settings_for(skill.location));
  std::vector<RuleFinding> findings;
  for (const Rule* rule : lint_rules()) {
    if (rule->check == nullptr || (skill.unreadable && !rule->id.starts_with("skill-"))) continue;
    if (!skill.location.action_source.empty() && spares_action_skills(*rule)) continue;
    try {
      if (!options_.essential_only || rule->essential || !options_.targets.empty()) rule->check(check);
    } catch (const Error& error) {
      findings.push_back({.rule = &rules::skill_file_unreadable,
                          .finding = {.message = formatted("the file cannot be checked: {}", error.what())}});
    }
    for (Finding& finding : check.take_findings()) {
      const auto refuses = [&](const Host* target) { return target->refuses_flaw(finding.flaw); };
      if (options_.essential_only && !rule->essential && std::ranges::none_of(options_.targets, refuses))
        continue;
      findings.push_back({.rule = rule, .finding = std::move(finding)});
    }
  }
  settle(skill, findings);
  return findings;
}

void Linter::settle(const Skill& skill, std::vector<RuleFinding>& findings) {
  const Settings& settings = settings_for(skill.location);
  const Suppressions suppressions(skill.source);
  for (RuleFinding& found : findings) found.finding.level = level_of(found, settings);
  std::erase_if(findings, [&](const RuleFinding& found) {
    return found.finding.level == Level::off ||
           suppressions.covers(found.rule->id, found.finding.range.begin);
  });
}

std::vector<Diagnostic> Linter::present(const Skill& skill, std::vector<RuleFinding> findings,
                                        size_t& accepted) {
  std::vector<Diagnostic> diagnostics =
      to_diagnostics(std::move(findings), skill.location.file, skill.source);
  if (const auto& baseline = configuration_for(skill.location).baseline) {
    accepted += baseline->remove_accepted(diagnostics);
  }
  return diagnostics;
}

std::vector<Diagnostic> Linter::check(const Skill& skill) {
  size_t accepted = 0;
  return present(skill, find(skill), accepted);
}

std::vector<Diagnostic> Linter::take_warnings() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(warnings_, {});
}

}  // namespace hone::lint
