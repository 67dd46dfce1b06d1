#include "eval/report/html_data.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"
#include "version.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_line_bytes = 200;
constexpr size_t most_notice_bytes = 2'000;

// The start of a text, on one line.
std::string excerpt(std::string_view text, size_t most_bytes = most_line_bytes) {
  size_t end = std::min(text.size(), most_bytes);
  while (end > 0 && end < text.size() && is_continuation_byte(text[end])) --end;
  return printable(join(split(text.substr(0, end), " \t\r\n"), " ")) + (end < text.size() ? "…" : "");
}

// Numbers names in the order in which they first come.
class Names {
 public:
  size_t number(std::string_view name) {
    const auto [entry, is_new] = numbers_.emplace(name, list_.size());
    if (is_new) list_.push_back(name);
    return entry->second;
  }
  const std::vector<std::string_view>& list() const { return list_; }

 private:
  std::map<std::string_view, size_t> numbers_;
  std::vector<std::string_view> list_;
};

// The arm under test comes first, and the one with no skill last.
std::vector<std::string_view> arms_of(const Report& report) {
  Names names;
  if (report.plan) {
    for (const std::string& arm : report.plan->arms) names.number(arm);
  }
  for (const Trial& trial : report.trials) names.number(trial.arm);
  std::vector<std::string_view> arms = names.list();
  std::ranges::stable_sort(
      arms, {}, [](std::string_view arm) { return std::pair(arm != with_skill, arm == without_skill); });
  return arms;
}

Json arm_json(const Report& report, std::string_view arm) {
  const Tally tally = tally_of(report, arm);
  return {
      {"name", excerpt(arm)},
      {"counts",
       {{"PASS", tally.passed}, {"FAIL", tally.failed}, {"ERROR", tally.errors}, {"SKIP", tally.skipped}}},
      {"milliseconds", tally.milliseconds},
      {"spent", page_spending(tally.spent)},
      {"judgeSpent", page_spending(tally.judge_spent)}};
}

Json case_json(const Report& report, std::string_view id, std::span<const size_t> indexes,
               std::span<const std::string_view> arms) {
  std::vector<Json> runs(arms.size(), Json::array());
  std::string fault;
  for (const size_t index : indexes) {
    const Trial& trial = report.trials[index];
    const auto arm = static_cast<size_t>(std::ranges::find(arms, trial.arm) - arms.begin());
    Json run = {{"trial", index}, {"repeat", trial.repeat}, {"status", name_of(trial.status)}};
    if (trial.is_reused) run["isReused"] = true;
    runs[arm].push_back(std::move(run));
    if (arm == 0 && fault.empty() && trial.status != Status::pass) fault = join(trial.faults(), "; ");
  }
  const Trial* first = indexes.empty() ? nullptr : &report.trials[indexes[0]];
  return {{"id", printable(id)},
          {"title", first == nullptr ? "" : excerpt(first->title.empty() ? first->prompt : first->title)},
          {"fault", excerpt(fault)},
          {"runs", std::move(runs)}};
}

// Planned cases are there even if none of their trials ran.
Json cases_json(const Report& report, std::span<const std::string_view> arms) {
  Names ids;
  for (size_t index = 0; report.plan && index < report.plan->cases.size(); ++index) {
    if (report.plan->takes(index)) ids.number(report.plan->cases[index]);
  }
  std::map<size_t, std::vector<size_t>> trials;
  for (size_t index = 0; index < report.trials.size(); ++index)
    trials[ids.number(report.trials[index].case_id)].push_back(index);

  Json cases = Json::array();
  for (const std::string_view id : ids.list())
    cases.push_back(case_json(report, id, trials[cases.size()], arms));
  return cases;
}

// An outage gives many trials one error, which is then told once.
Json errors_json(const Report& report) {
  constexpr size_t most_errors = 3;
  Names messages;
  std::vector<std::pair<const Trial*, size_t>> groups;
  for (const Trial& trial : report.trials) {
    if (trial.status != Status::error) continue;
    const size_t number = messages.number(trial.error);
    if (number == groups.size()) groups.emplace_back(&trial, 0);
    ++groups[number].second;
  }
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second; });
  Json errors = Json::array();
  for (const auto& [trial, count] : std::span(groups).first(std::min(groups.size(), most_errors))) {
    errors.push_back({{"message", excerpt(trial->error, most_notice_bytes)},
                      {"hint", excerpt(trial->hint, most_notice_bytes)},
                      {"count", count}});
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

Json page_overview(const Report& report) {
  const std::vector<std::string_view> arms = arms_of(report);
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
  for (const std::string_view arm : arms) overview["arms"].push_back(arm_json(report, arm));
  if (report.plan) add_plan(overview, report, *report.plan);
  overview["cases"] = cases_json(report, arms);
  return overview;
}

}  // namespace hone::eval
