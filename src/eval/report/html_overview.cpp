#include <cmath>

#include "eval/report/html_data.hpp"
#include "eval/verdict/gate.hpp"
#include "eval/verdict/samples.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "version.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_line_bytes = 200;
constexpr size_t most_notice_bytes = 600;

// The start of a text, on one line.
std::string excerpt(std::string_view text, size_t most_bytes = most_line_bytes) {
  size_t end = std::min(text.size(), most_bytes);
  while (end > 0 && end < text.size() && is_continuation_byte(text[end])) --end;
  return printable(join(split(text.substr(0, end), " \t\r\n"), " ")) + (end < text.size() ? "…" : "");
}

// The arm under test comes first, and the one with no skill last.
std::vector<std::string> arms_of(const Report& report) {
  std::vector<std::string> arms = report.arms();
  std::ranges::stable_sort(
      arms, {}, [](const std::string& arm) { return std::pair(arm != with_skill, arm == without_skill); });
  return arms;
}

Json arm_json(const Report& report, const Pooled& pooled, std::string_view name) {
  const Tally tally = tally_of(report, name);
  Json fields = {
      {"name", excerpt(name)},
      {"counts",
       {{"PASS", tally.passed}, {"FAIL", tally.failed}, {"ERROR", tally.errors}, {"SKIP", tally.skipped}}},
      {"milliseconds", tally.milliseconds},
      {"spent", page_spending(tally.spent)},
      {"judgeSpent", page_spending(tally.judge_spent)}};
  const auto arm = std::ranges::find(pooled.arms, name, &PooledArm::name);
  if (arm == pooled.arms.end() || arm->cases_graded == 0) return fields;
  fields["pooled"] = {{"rate", interval_json(arm->rate)},
                      {"k", arm->k},
                      {"passAtK", arm->pass_at_k},
                      {"passAllK", arm->pass_all_k}};
  return fields;
}

Json pair_json(const WithAndWithout<double>& pair) {
  return {{"with", pair.with}, {"without", pair.without}};
}

Json lift_json(const Lift& lift) {
  std::map<long, size_t> cases_by_points;
  for (const auto& [id, rates] : lift.rates)
    ++cases_by_points[std::lround((rates.with - rates.without) * 100)];
  Json fields = {{"cases", lift.rates.size()}, {"difference", interval_json(lift.difference)}};
  for (const auto& [points, cases] : cases_by_points)
    fields["spread"].push_back({{"difference", static_cast<double>(points) / 100}, {"cases", cases}});
  if (lift.tokens) fields["tokens"] = pair_json(*lift.tokens);
  if (lift.seconds) fields["seconds"] = pair_json(*lift.seconds);
  if (lift.dollars) fields["dollars"] = pair_json(*lift.dollars);
  return fields;
}

// What the statistics and the verdict say of each case, by its id.
std::map<std::string_view, Json> findings_of(const Report& report, const Pooled& pooled,
                                             std::string_view tested_arm) {
  std::map<std::string_view, Json> findings;
  for (const TrialGroup& group : group_trials(report)) {
    if (group.arm == tested_arm && group.count().is_mixed())
      findings[group.samples[0]->case_id]["isFlaky"] = true;
  }
  if (pooled.lift) {
    for (const auto& [id, rates] : pooled.lift->rates) findings[id]["lift"] = pair_json(rates);
  }
  for (const IdleCheck& check : pooled.idle_checks) {
    Json& count = findings[check.case_id]["idleChecks"];
    count = count.is_null() ? 1 : count.get<size_t>() + 1;
  }
  if (report.verdict && report.has_arm(old_skill)) {
    for (const std::string& id : report.verdict->cases) findings[id]["hasRegressed"] = true;
  }
  return findings;
}

Json runs_json(const Report& report, std::span<const Trial* const> trials) {
  Json runs = Json::array();
  for (const Trial* trial : trials) {
    runs.push_back({{"trial", trial - report.trials.data()},
                    {"repeat", trial->repeat},
                    {"status", name_of(trial->status)}});
    if (trial->is_reused) runs.back()["isReused"] = true;
  }
  return runs;
}

// Of the first failure, or else of the first error.
std::string fault_among(std::span<const Trial* const> trials) {
  auto found = std::ranges::find(trials, Status::fail, &Trial::status);
  if (found == trials.end()) found = std::ranges::find(trials, Status::error, &Trial::status);
  return found == trials.end() ? "" : excerpt(join((*found)->faults(), "; "));
}

Json case_json(const Report& report, const CaseTrials& subject, std::span<const std::string> arms) {
  Json fields = {{"id", printable(subject.id)}, {"title", ""}, {"fault", ""}, {"runs", Json::array()}};
  for (const std::string& arm : arms) fields["runs"].push_back(runs_json(report, subject.in_arm(arm)));
  if (subject.trials.empty()) return fields;
  const Trial& first = *subject.trials[0];
  fields["title"] = excerpt(first.title.empty() ? first.prompt : first.title);
  if (!first.title.empty()) fields["hasTitle"] = true;
  fields["fault"] = fault_among(subject.in_arm(arms[0]));
  return fields;
}

Json cases_json(const Report& report, const Pooled& pooled, std::span<const std::string> arms) {
  const auto findings = findings_of(report, pooled, arms.empty() ? with_skill : arms[0]);
  Json cases = Json::array();
  for (const CaseTrials& subject : by_case(report)) {
    cases.push_back(case_json(report, subject, arms));
    if (findings.contains(subject.id)) cases.back().update(findings.at(subject.id));
  }
  return cases;
}

// An outage gives many trials one error, which is then told once.
Json errors_json(const Report& report) {
  constexpr size_t most_errors = 3;
  std::map<std::string_view, std::vector<const Trial*>> by_message;
  for (const Trial& trial : report.trials) {
    if (trial.status == Status::error) by_message[trial.error].push_back(&trial);
  }
  Json errors = Json::array();
  while (errors.size() < most_errors && !by_message.empty()) {
    const auto commonest =
        std::ranges::max_element(by_message, {}, [](auto& entry) { return entry.second.size(); });
    const auto& [message, trials] = *commonest;
    errors.push_back({{"message", excerpt(message, most_notice_bytes)},
                      {"hint", excerpt(trials[0]->hint, most_notice_bytes)},
                      {"count", trials.size()}});
    by_message.erase(commonest);
  }
  return errors;
}

// Which part of a larger run the report holds, and what it lacks.
void add_plan(Json& overview, const Report& report, const RunPlan& plan) {
  if (plan.shards > 1) overview["shard"] = {{"number", plan.shard}, {"of", plan.shards}};
  if (report.repeat != 0) overview["repeat"] = {{"number", report.repeat}, {"of", plan.repeats}};
  if (const size_t missing = report.missing())
    overview["missing"] = {{"trials", missing}, {"plannedRepeats", report.repeat != 0 ? 1 : plan.repeats}};
}

}  // namespace

Json page_overview(const Report& report, const Pooled& pooled) {
  const std::vector<std::string> arms = arms_of(report);
  Json overview = {{"version", hone_version},
                   {"skill", excerpt(report.skill_name)},
                   {"engine", excerpt(report.engine + " " + report.engine_version)},
                   {"model", excerpt(path_in(report.provider, report.model))},
                   {"started", excerpt(report.start_time)},
                   {"ended", excerpt(report.end_time)},
                   {"stopReason", excerpt(report.stop_reason, most_notice_bytes)},
                   {"notes", Json::array()},
                   {"errors", errors_json(report)},
                   {"arms", Json::array()}};
  for (const std::string& note : report.notes) overview["notes"].push_back(excerpt(note, most_notice_bytes));
  for (const std::string& arm : arms) overview["arms"].push_back(arm_json(report, pooled, arm));
  if (report.plan) add_plan(overview, report, *report.plan);
  if (report.verdict) overview["verdict"] = verdict_json(*report.verdict);
  if (pooled.lift) overview["lift"] = lift_json(*pooled.lift);
  overview["cases"] = cases_json(report, pooled, arms);
  return overview;
}

}  // namespace hone::eval
