#pragma once

#include "install/installation.hpp"
#include "install/places.hpp"
#include "support/error.hpp"

// Every command that writes first makes a plan, which touches nothing, and then applies it.
namespace hone::install {

struct Step {
  enum class Action : uint8_t { write, link, remove };

  Action action;
  Path path;
  bool backs_up = false;     // What is there is the user's, and --force was given.
  Fingerprints planned_for;  // What was there, if a folder, when this step was found to lose nothing.
};

// What is to happen to one skill.
struct Change {
  std::string name;
  std::optional<LockEntry> before;  // Its entry in the lock, now and afterwards.
  std::optional<LockEntry> after;
  Tree tree;
  Fingerprints files;  // Of `tree`.
  Layout layout;       // With no agents for a removal.
  // If not, `tree` is what was on disk, edits and all.
  bool is_from_source = false;
  bool was_audited = false;
  bool is_vouched_for =
      false;  // The lock records this very content, so findings are shown but do not stop it.
  bool is_by_request = false;  // The user named its source, rather than the lock.

  std::vector<Place> places;
  std::vector<Step> steps;
  std::vector<FileChange> differences;  // From the version that it replaces.
  std::vector<Diagnostic> findings;     // The serious ones of the audit.

  std::vector<Path> backups;
  bool is_done = false;
};

struct Plan {
  std::vector<Change> changes;
  // Each holds up only the skills that it concerns.
  std::vector<Error> failures;
  // Under --frozen, the skills whose entries would have to change.
  std::vector<std::string> unfrozen;
};

// Works out the places, steps and differences. Without `force`, throws if a step would lose anything that
// hone did not write.
void plan_steps(const Installation& installation, Change& change, bool force);

// One step, for what stands at `path` and belongs to no entry. Throws without `force`.
Step step_for_foreign(Step::Action action, const Path& path, std::string_view fault, bool force);

// Sets the findings. `folder` is how to name the skill's place in its source.
void audit_change(Change& change, std::string_view folder);

// Swaps each skill in whole, and then writes the lock for those that were done. A skill that fails joins the
// plan's failures.
void apply(Installation& installation, Plan& plan);

}  // namespace hone::install
