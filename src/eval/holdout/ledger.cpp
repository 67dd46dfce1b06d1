#include "eval/holdout/ledger.hpp"

#include <set>

#include "eval/trial/fingerprint.hpp"
#include "eval/trial/store.hpp"
#include "support/file_lock.hpp"
#include "support/json_fields.hpp"
#include "support/timestamp.hpp"

namespace hone::eval {
namespace {

// By the id of each holdout.
using Digests = std::map<std::string, std::string>;

Path ledger_file() {
  return holdout_store() / "uses.json";
}

nlohmann::json read_ledger() {
  if (!is_taken(ledger_file())) return {{"format", report_format}, {"uses", nlohmann::json::array()}};
  nlohmann::json ledger = read_json_file(ledger_file());
  check_format(ledger, ledger_file());
  return ledger;
}

Digests digests_of(const Suite& suite) {
  Digests digests;
  for (const Case& subject : suite.holdouts) {
    const std::string fixture = fixture_digest(read_fixture(subject, suite));
    digests[subject.id] =
        case_digest(subject, {}) + context_digest(subject, fixture, {}) + judge_digest(subject, {});
  }
  return digests;
}

// The sets of the uses that count, oldest first.
std::vector<Digests> earlier_sets(const nlohmann::json& ledger, const Suite& suite, const Digests& now) {
  std::set<std::string_view> present;
  for (const auto& [id, digest] : now) present.insert(digest);
  std::vector<Digests> sets;
  for (const nlohmann::json& use : items_at(ledger, "uses")) {
    Digests digests;
    for (const auto& [id, digest] : value_at(use, "holdouts").items()) digests[id] = as_text(digest);
    const auto is_present = [&](const auto& entry) { return present.contains(entry.second); };
    if (text_at(use, "suite") == suite.file.native() || std::ranges::any_of(digests, is_present))
      sets.push_back(std::move(digests));
  }
  return sets;
}

HoldoutHistory history_of(std::vector<Digests> sets, const Digests& now, bool is_used_now) {
  HoldoutHistory history;
  const Digests& before = sets.empty() ? now : sets.back();
  for (const auto& [id, digest] : now) {
    if (!before.contains(id)) ++history.added;
    if (before.contains(id) && before.at(id) != digest) ++history.edited;
  }
  history.removed = before.size() + history.added - now.size();
  if (is_used_now) sets.push_back(now);
  history.uses = sets.size();
  history.versions = std::set(sets.begin(), sets.end()).size();
  return history;
}

}  // namespace

Path holdout_store() {
  return real_path(data_folder() / "holdouts");
}

HoldoutHistory holdout_history(const Suite& suite) {
  const Digests now = digests_of(suite);
  return history_of(earlier_sets(read_ledger(), suite, now), now, false);
}

HoldoutHistory record_holdout_use(const Suite& suite) {
  const Digests now = digests_of(suite);
  create_folders(holdout_store());
  const FolderLock lock(holdout_store(), FolderLock::Kind::exclusive);
  nlohmann::json ledger = read_ledger();
  const HoldoutHistory history = history_of(earlier_sets(ledger, suite, now), now, true);
  ledger["uses"].push_back(
      {{"suite", suite.file.native()}, {"time", time_text(std::time(nullptr))}, {"holdouts", now}});
  save_file(ledger_file(), indented_text(ledger));
  return history;
}

}  // namespace hone::eval
