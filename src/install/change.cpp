#include "install/change.hpp"

#include "install/lock_entry.hpp"
#include "lint/audit/audit.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

using Action = Step::Action;

class Planner {
 public:
  Planner(const Installation& installation, Change& change, bool force)
      : installation_(installation), scope_(installation.scope), change_(change), force_(force) {}

  void plan() {
    if (change_.before)
      old_places_ = places_of(scope_, change_.name, layout_of(scope_, change_.name, *change_.before));
    if (change_.before && change_.before->record) old_files_ = change_.before->record->files;
    change_.places = places_of(scope_, change_.name, change_.layout);
    for (const Place& place : change_.places)
      consider(place.path, place.is_link ? Action::link : Action::write);
    // Links go before what they lead to.
    std::ranges::reverse(old_places_);
    for (const Place& place : old_places_) {
      if (!is_among(change_.places, place.path)) consider(place.path, Action::remove);
    }
    for (const Step& step : change_.steps) refuse_if_led_outside(step.path);
    if (old_files_ && change_.after) change_.differences = changes_between(*old_files_, change_.files);
  }

 private:
  static bool is_among(const std::vector<Place>& places, const Path& path) {
    return std::ranges::count(places, path, &Place::path) > 0;
  }

  void consider(const Path& path, Action action) {
    refuse_if_source(path);
    const FileType type = link_status_of(path).type;
    if (type == FileType::folder) return consider_folder(path, action);
    const bool is_our_link = type == FileType::link && links_to_shared_copy(scope_, path);
    if (type != FileType::absent && !is_our_link)
      return change_.steps.push_back(step_for_foreign(action, path, "was not put there by hone", force_));
    const bool is_done = action == (is_our_link ? Action::link : Action::remove);
    if (!is_done) change_.steps.push_back({.action = action, .path = path});
  }

  void consider_folder(const Path& path, Action action) {
    const Installed installed = read_installed(path);
    const Fingerprints present = installed.fingerprints();
    const bool was_a_place = is_among(old_places_, path);
    if (was_a_place && !old_files_) old_files_ = present;
    if (action == Action::write && present == change_.files) return;
    if (present.empty() || installation_.receipts.has(path, present) ||
        (was_a_place && is_as_locked(*change_.before, path, installed))) {
      return change_.steps.push_back({.action = action, .path = path, .planned_for = present});
    }
    change_.steps.push_back(step_for_foreign(
        action, path, was_a_place ? edits_in(present) : "was not installed by hone", force_));
  }

  std::string edits_in(const Fingerprints& present) const {
    constexpr size_t most_named = 5;
    if (!change_.before->record) return "does not match the hash in the lock, so it may have been edited";
    const std::vector<FileChange> edits = changes_between(change_.before->record->files, present);
    std::vector<std::string> named;
    for (const FileChange& edit : std::span(edits).first(std::min(edits.size(), most_named)))
      named.push_back(formatted("{} {}", edit.path, edit.kind_name()));
    if (edits.size() > most_named) named.push_back(formatted("and {} more", edits.size() - most_named));
    return formatted("has local changes ({})", join(named, ", "));
  }

  // A cloned project's lock and links are a stranger's, and together they could aim at any folder of the
  // user's.
  void refuse_if_led_outside(const Path& path) const {
    if (force_ || scope_.is_global() || is_within(path, scope_.root()) || installation_.receipts.knows(path))
      return;
    if (change_.is_by_request && !is_taken(path)) return;
    throw Error(ErrorCode::in_the_way,
                formatted("a link in this project leads outside it, to {}", path.native()),
                "if that link is your own, give --force");
  }

  // Not even --force may make a skill's source one of hone's copies, to be replaced or removed some day.
  void refuse_if_source(const Path& place) const {
    const LockEntry& entry = change_.after ? *change_.after : *change_.before;
    if (entry.source_type != "local") return;
    const auto folder = folder_in_source(entry);
    const Path source = path_in(source_of(scope_, entry).address, folder.value_or(""));
    if (!is_within(source, place) && !(entry.record && is_within(place, source))) return;
    throw Error(ErrorCode::in_the_way,
                formatted("{} overlaps the skill's source, {}", display(place), display(source)),
                "choose other agents with --agent, or install it with --global or from another folder");
  }

  const Installation& installation_;
  const Scope& scope_;
  Change& change_;
  bool force_;
  std::vector<Place> old_places_;
  std::optional<Fingerprints> old_files_;
};

}  // namespace

void plan_steps(const Installation& installation, Change& change, bool force) {
  Planner(installation, change, force).plan();
}

Step step_for_foreign(Step::Action action, const Path& path, std::string_view fault, bool force) {
  if (force) return {.action = action, .path = path, .backs_up = true};
  throw Error(ErrorCode::in_the_way, formatted("{} {}", display(path), fault),
              formatted("move what you want to keep, or give --force to {} it after a backup",
                        action == Action::remove ? "remove" : "replace"));
}

void audit_change(Change& change, std::string_view folder) {
  change.was_audited = true;
  change.findings = lint::audit_tree(folder, change.tree);
  std::erase_if(change.findings, [](const Diagnostic& finding) { return finding.level != Level::error; });
}

}  // namespace hone::install
