#include "author/build_job.hpp"

#include <set>

#include "author/action_page.hpp"
#include "bundle/provenance.hpp"
#include "bundle/upload_limits.hpp"
#include "lint/audit/audit.hpp"
#include "skill/name.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/zip.hpp"

namespace hone {

BuildJob::BuildJob(const SkillLocation& location, const BuildOptions& options, int64_t started)
    : options_(options), started_(started), skill_(load_skill(location)) {
  result_.name = name_problem(skill_.name) ? base_name(location.folder) : skill_.name;
  result_.source = location.folder;
}

void BuildJob::add(std::span<const Diagnostic> diagnostics) {
  result_.diagnostics.insert(result_.diagnostics.end(), diagnostics.begin(), diagnostics.end());
  has_failed_ = has_failed_ || has_errors(diagnostics);
  if (has_failed_) result_.status = BuildResult::Status::failed;
}

void BuildJob::run_lint(lint::Linter& linter, lint::Linter& essential_linter) {
  std::vector<Diagnostic> findings =
      (options_.linting == Linting::skip ? essential_linter : linter).check(skill_);
  std::erase_if(findings, [](const Diagnostic& finding) { return finding.level == Level::info; });
  add(findings);
  if (options_.linting == Linting::advise && has_failed_)
    has_failed_ = has_errors(essential_linter.check(skill_));
}

// The author's page is linted as it was written. Of the page that is made from it, only what a host would
// refuse.
void BuildJob::take_actions(const action::Load& actions, lint::Linter& linter,
                            lint::Linter& essential_linter) {
  result_.sources = actions.inputs;
  if (const std::optional<Error>& error = actions.error) {
    return add({{error->diagnostic().value_or(Diagnostic{.rule = "actions",
                                                         .path = skill_.location.action_source,
                                                         .message = error->what(),
                                                         .hint = error->hint()})}});
  }
  if (!skill_.location.is_loose && is_taken(skill_.location.file)) run_lint(linter, essential_linter);
  if (has_failed_) return;
  skill_ = as_agent_skill(skill_, actions.skill->manifest);
  result_.name = skill_.name;
  Skill as_built = skill_;
  as_built.location.is_loose = false;
  std::vector<Diagnostic> refusals = essential_linter.check(as_built);
  std::erase_if(refusals, [](const Diagnostic& finding) { return finding.level != Level::error; });
  for (Diagnostic& refusal : refusals) {
    refusal.path = skill_.location.action_source;
    refusal.span = {};
  }
  add(refusals);
}

// The name becomes a path, so no setting or comment may let a bad one through.
void BuildJob::refuse_bad_name() {
  if (!has_failed_ && (name_problem(skill_.name) || base_name(skill_.location.file) != skill_file_name)) {
    add({{{.rule = "package",
           .path = skill_.location.file,
           .message = "only a SKILL.md with a valid name can be built",
           .hint = "see `hone lint --explain name-format`"}}});
  }
}

void BuildJob::prepare(lint::Linter& linter, lint::Linter& essential_linter, const action::Load* actions) {
  if (actions != nullptr) {
    take_actions(*actions, linter, essential_linter);
  } else {
    run_lint(linter, essential_linter);
  }
  refuse_bad_name();
  if (has_failed_) return;
  try {
    choose_outputs();
    plan_ = plan_package(skill_);
  } catch (const Error& error) {
    has_failed_ = true;
    if (error.code() == ErrorCode::in_the_way) {
      result_.error = error;
    } else {
      add({{{.rule = "package",
             .path = skill_.location.file,
             .message = error.what(),
             .hint = error.hint()}}});
    }
  }
  result_.sources.insert(result_.sources.end(), plan_.folders.begin(), plan_.folders.end());
  add(plan_.diagnostics);
  if (has_failed_) return;

  stamp_.emplace(
      formatted("{}\n{}\n{}", join(result_.folders, "\n"), join(result_.archives, "\n"), skill_.name),
      recipe());
  if (const auto current = stamp_->current()) {
    is_current_ = true;
    result_.status = BuildResult::Status::unchanged;
    result_.sources.insert(result_.sources.end(), current->sources.begin(), current->sources.end());
  }
}

void BuildJob::choose_outputs() {
  for (const Destination& destination : destinations_for(skill_, options_.outs)) {
    result_.foreign = destination.foreign;
    if (options_.write_folder) {
      refuse_unless_free(destination, skill_.name, skill_);
      result_.folders.push_back(destination.folder / skill_.name);
    }
    if (!options_.archive_extension.empty()) {
      refuse_unless_free(destination, skill_.name + options_.archive_extension, skill_);
      result_.archives.push_back(destination.folder / (skill_.name + options_.archive_extension));
    }
  }
}

std::string BuildJob::recipe() const {
  const Workspace* workspace = skill_.location.workspace();
  std::string recipe = formatted(
      "{} {} {} {} {} {}\n{}\n{}", program_signature(), options_.bundle.minify, options_.bundle.source_map,
      options_.target != nullptr ? options_.target->id : "", skill_.has_entry(),
      workspace != nullptr ? workspace->shared_folder.native() : "", skill_.location.folder, skill_.source);
  for (const SkillFile& file : plan_.files)
    recipe.append(1, '\0').append(file.path).append(1, '\0').append(file.source);
  return recipe;
}

std::optional<BundleEntry> BuildJob::entry_to_bundle() const {
  if (!needs_publishing() || !skill_.has_entry()) return std::nullopt;
  return entry_of(skill_.location);
}

void BuildJob::take_bundle(Bundle bundle) {
  add(bundle.diagnostics);
  if (bundle.failed())
    result_.sources.insert(result_.sources.end(), bundle.influences.begin(), bundle.influences.end());
  bundle_ = std::move(bundle);
}

void BuildJob::publish() {
  try {
    const Tree tree = assemble_package(skill_, plan_, bundle_ ? &*bundle_ : nullptr);
    refuse_secrets(tree);
    if (has_failed_) return;
    const std::string archive = result_.archives.empty() ? "" : zip_tree(tree, skill_.name);
    if (options_.target != nullptr)
      add(check_upload(*options_.target, skill_.location, tree, archive.size()));
    if (has_failed_) return;
    write_outputs(tree, archive);
    save_stamp(tree);
  } catch (const Error& error) {
    result_.status = BuildResult::Status::failed;
    result_.error = error;
  }
}

void BuildJob::refuse_secrets(const Tree& tree) {
  for (const TreeFile& file : tree) {
    if (!bundle_ || file.path != entry_bundle) {
      add(lint::secrets_to_refuse(formatted("{}/{}", skill_.location.folder, file.path), file.content));
    } else if (!find_secrets(file.content).empty()) {
      // The sources have the line numbers and the comments. What a dependency holds is public already.
      for (const std::string& input : bundle_->inputs) {
        if (!is_dependency(input) && is_file(input)) add(lint::secrets_to_refuse(input, read_file(input)));
      }
    }
  }
}

void BuildJob::write_outputs(const Tree& tree, const std::string& archive) {
  result_.status = BuildResult::Status::unchanged;
  const auto record = [&](const Path& target, const Replacement& replacement) {
    if (replacement.changed) result_.status = BuildResult::Status::built;
    if (replacement.backup) result_.backups.push_back({.original = target, .copy = *replacement.backup});
  };
  for (const Path& folder : result_.folders) record(folder, replace_tree(folder, tree, result_.foreign));
  for (const Path& file : result_.archives) record(file, replace_file(file, archive, result_.foreign));
}

void BuildJob::save_stamp(const Tree& tree) {
  std::vector<std::string> sources;
  for (const SkillFile& file : plan_.files) sources.push_back(file.source);
  if (bundle_) {
    sources.insert(sources.end(), bundle_->inputs.begin(), bundle_->inputs.end());
    sources.insert(sources.end(), bundle_->influences.begin(), bundle_->influences.end());
  }
  // With their folders, whose change times tell of added files.
  std::set<std::string> outputs(result_.archives.begin(), result_.archives.end());
  for (const Path& folder : result_.folders) {
    outputs.insert(folder);
    for (const TreeFile& file : tree) {
      for (std::string_view path = file.path; !path.empty(); path = parent_of(path)) {
        outputs.insert(formatted("{}/{}", folder.native(), path));
      }
    }
  }
  // Without a stamp, the next build shows the bundler's warnings again.
  if (!bundle_ || bundle_->diagnostics.empty())
    stamp_->save(sources, std::vector(outputs.begin(), outputs.end()), started_);
  result_.sources.insert(result_.sources.end(), sources.begin(), sources.end());
}

}  // namespace hone
