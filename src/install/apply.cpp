#include <mutex>

#include "install/change.hpp"
#include "skill/location.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"
#include "support/replace.hpp"

namespace hone::install {
namespace {

using Action = Step::Action;

// A question may have waited for minutes between the plan and now.
void refuse_if_changed(const Step& step) {
  const FileType type = link_status_of(step.path).type;
  if (type == FileType::absent || type == FileType::link) return;
  if (type == FileType::folder && read_installed(step.path).fingerprints() == step.planned_for) return;
  throw Error(ErrorCode::in_the_way, formatted("{} changed while hone was working", display(step.path)),
              "run the command again");
}

void take_step(const Scope& scope, const Step& step, Change& change) {
  if (!step.backs_up) refuse_if_changed(step);
  if (step.backs_up) change.backups.push_back(back_up(step.path));
  if (step.action == Action::remove) {
    remove_output(step.path, Foreign::overwrite);
    return;
  }
  if (step.action == Action::link) {
    const Path shared = scope.shared_folder() / step.path.filename();
    if (overwrite_with_link(step.path, shared.lexically_relative(step.path.parent_path()))) return;
  }
  overwrite_with_tree(step.path, change.tree);
}

void apply_change(const Scope& scope, Change& change) {
  for (const Step& step : change.steps) take_step(scope, step, change);
  for (const Place& place : change.places) {
    if (change.steps.empty() || is_file(place.path / skill_file_name)) continue;
    throw Error(ErrorCode::io, formatted("an agent would find no SKILL.md in {}", display(place.path)),
                "check the links on that path, then run the command again");
  }
  change.is_done = true;
}

// Before anything is written, so that a run that is killed leaves nothing that looks hand-made.
void write_receipts(const Scope& scope, Receipts& receipts, const Plan& plan) {
  for (const Change& change : plan.changes) {
    if (!change.is_from_source) continue;
    for (const Place& place : change.places) {
      if (!place.is_link || !is_within(place.path, scope.root())) receipts.add(place.path, change.files);
    }
  }
  receipts.save();
}

void remember_audits(AuditMemory& audits, const Plan& plan) {
  if (std::ranges::none_of(plan.changes, &Change::was_audited)) return;
  for (const Change& change : plan.changes) {
    if (change.was_audited && change.findings.empty()) audits.add_clean(change.files);
  }
  audits.save();
}

void record_done(Installation& installation, const Plan& plan) {
  bool has_changed = false;
  for (const Change& change : plan.changes) {
    if (!change.is_done || change.before == change.after) continue;
    has_changed = true;
    if (change.after) {
      installation.lock.skills[change.name] = *change.after;
    } else {
      installation.lock.skills.erase(change.name);
      for (const Step& step : change.steps) installation.receipts.forget(step.path);
    }
  }
  if (!has_changed) return;
  write_lock(installation.scope, installation.lock);
  installation.receipts.save();
}

}  // namespace

void apply(Installation& installation, Plan& plan) {
  const Scope& scope = installation.scope;
  for (const AgentFolder& folder : scope.folders()) {
    if (folder.exists) remove_stale_stages(folder.path);
  }
  write_receipts(scope, installation.receipts, plan);
  remember_audits(installation.audits, plan);
  std::mutex failures_in_use;
  try {
    parallel_for(plan.changes.size(), [&](size_t index) {
      try {
        apply_change(scope, plan.changes[index]);
      } catch (const Error& error) {
        const std::scoped_lock turn(failures_in_use);
        plan.failures.push_back(error);
      }
    });
  } catch (const Interrupted&) {
    record_done(installation, plan);
    throw;
  }
  record_done(installation, plan);
}

}  // namespace hone::install
