#include "lint/lint_run.hpp"

#include "lint/collection_check.hpp"
#include "lint/token_cost.hpp"
#include "skill/skill_files.hpp"
#include "support/diff.hpp"
#include "support/parallel.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"

namespace hone::lint {
namespace {

struct Checked {
  Listed listed;
  std::vector<Diagnostic> diagnostics;
  size_t accepted = 0;
  std::vector<RuleFinding> from_collection;
  std::unique_ptr<FixedFile> fixed;
};

Listed listing_of(const Skill& skill, const SkillLocation& location) {
  const auto range_of_field = [&](std::string_view key) {
    return skill.field(key) != nullptr ? skill.field(key)->value.range : Range();
  };
  constexpr size_t longest_compared = 2048;
  return {.location = &location,
          .name = skill.name.substr(0, longest_compared),
          .description = skill.description.substr(0, longest_compared),
          .name_range = range_of_field("name"),
          .description_range = range_of_field("description"),
          .is_offered_to_model = skill.is_offered_to_model()};
}

// A link may lead anywhere, and mending what it leads to would edit a file that the user never named.
bool may_edit(const SkillLocation& location) {
  return !location.file_is_link || is_within(real_path(location.file), boundary_of(location));
}

class Run {
 public:
  Run(std::vector<SkillLocation> skills, const RunOptions& options)
      : options_(options), linter_(options.lint), skills_(std::move(skills)) {
    std::erase_if(skills_, [&](const SkillLocation& skill) { return is_ignored(skill); });
    checked_.resize(skills_.size());
    if (options.measure_costs) costs_.resize(skills_.size());
  }

  Report run() {
    parallel_for(skills_.size(), [&](size_t index) { check_alone(index); }, 8);
    check_collections();
    parallel_for(skills_.size(), [&](size_t index) { add_collection_findings(index); }, 512);
    return collect();
  }

 private:
  bool is_ignored(const SkillLocation& skill) {
    const Workspace* workspace = skill.workspace();
    if (workspace == nullptr) return false;
    return std::ranges::any_of(linter_.settings_for(skill).ignored, [&](const std::string& pattern) {
      return matches_pattern(Path(skill.folder).lexically_relative(workspace->root).native(), pattern);
    });
  }

  void check_alone(size_t index) {
    Checked& checked = checked_[index];
    Skill skill = load_skill(skills_[index]);
    std::vector<RuleFinding> findings = linter_.find(skill);
    if (options_.fixing != Fixing::none) checked.fixed = fix(skill, findings);
    checked.listed = listing_of(skill, skills_[index]);
    checked.diagnostics = linter_.present(skill, std::move(findings), checked.accepted);
    if (options_.measure_costs) costs_[index] = measure_cost(skill);
  }

  // When it applies them, `skill` and `findings` become those of the mended file.
  std::unique_ptr<FixedFile> fix(Skill& skill, std::vector<RuleFinding>& findings) {
    std::vector<Edit> edits;
    for (const RuleFinding& found : findings) {
      if (found.finding.fix) edits.push_back(*found.finding.fix);
    }
    edits = without_overlaps(std::move(edits));
    if (edits.empty() || !may_edit(skill.location)) return nullptr;
    auto fixed = std::make_unique<FixedFile>(FixedFile{.path = skill.location.file, .fixes = edits.size()});
    if (options_.fixing == Fixing::preview) {
      const std::string masked = mask_real_secrets(skill.source);
      for (Edit& edit : edits) edit.replacement = mask_real_secrets(edit.replacement);
      fixed->diff = unified_diff(display_path(fixed->path), masked, edits);
      fixed->is_masked = masked != skill.source;
      return fixed;
    }
    std::string mended = apply_edits(skill.source, edits);
    try {
      rewrite_file(fixed->path, mended);
    } catch (const Error& error) {
      findings.push_back(
          {.rule = find_rule("skill-file-unreadable"),
           .finding = {.message = formatted("not mended: {}", error.what()), .hint = error.hint()}});
      return nullptr;
    }
    skill = parse_skill(skill.location, std::move(mended));
    findings = linter_.find(skill);
    return fixed;
  }

  void check_collections() {
    std::map<std::string_view, std::vector<const Listed*>> collections;
    for (const Checked& checked : checked_) {
      const Surroundings& around = *checked.listed.location->surroundings;
      if (around.outer_skill.empty()) collections[around.collection].push_back(&checked.listed);
    }
    std::vector<std::pair<const Rule*, CollectionCheck>> checks;
    for (const auto& [folder, members] : collections) {
      for (const Rule* rule : lint_rules()) {
        if (rule->check_collection == nullptr || members.size() < 2) continue;
        checks.emplace_back(rule, CollectionCheck{members, linter_.settings_for(*members[0]->location)});
      }
    }
    parallel_for(
        checks.size(), [&](size_t index) { checks[index].first->check_collection(checks[index].second); }, 4);
    for (auto& [rule, check] : checks) {
      for (auto& [skill, finding] : check.findings) {
        const auto index = static_cast<size_t>(skill->location - skills_.data());
        checked_[index].from_collection.push_back({.rule = rule, .finding = std::move(finding)});
      }
    }
  }

  // The source is read again for the few skills that need it, rather than kept for all.
  void add_collection_findings(size_t index) {
    Checked& checked = checked_[index];
    if (checked.from_collection.empty()) return;
    const Skill skill = load_skill(skills_[index]);
    linter_.settle(skill, checked.from_collection);
    for (Diagnostic& diagnostic :
         linter_.present(skill, std::move(checked.from_collection), checked.accepted)) {
      const auto place = std::ranges::upper_bound(checked.diagnostics, diagnostic.span.line, {},
                                                  [](const Diagnostic& other) { return other.span.line; });
      checked.diagnostics.insert(place, std::move(diagnostic));
    }
  }

  Report collect() {
    Report report{.findings = linter_.take_warnings(), .costs = std::move(costs_)};
    for (SkillLocation& skill : skills_) report.checked.push_back(std::move(skill.file));
    if (!std::ranges::is_sorted(report.checked)) std::ranges::sort(report.checked);
    size_t total = report.findings.size();
    for (const Checked& checked : checked_) total += checked.diagnostics.size();
    report.findings.reserve(total);
    for (Checked& checked : checked_) {
      std::ranges::move(checked.diagnostics, std::back_inserter(report.findings));
      report.accepted += checked.accepted;
      if (checked.fixed) report.fixed.push_back(std::move(*checked.fixed));
    }
    return report;
  }

  const RunOptions& options_;
  Linter linter_;
  std::vector<SkillLocation> skills_;
  std::vector<Checked> checked_;
  std::vector<TokenCost> costs_;
};

}  // namespace

Report lint_skills(std::vector<SkillLocation> skills, const RunOptions& options) {
  return Run(std::move(skills), options).run();
}

}  // namespace hone::lint
