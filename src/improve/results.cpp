#include "improve/results.hpp"

#include "eval/report/report_file.hpp"
#include "eval/run/outcome.hpp"
#include "eval/trial/store.hpp"
#include "eval/verdict/pooled.hpp"
#include "improve/page.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/timestamp.hpp"

namespace hone::improve {
namespace {

using eval::Status;
using eval::Trial;
using Trials = std::vector<const Trial*>;

std::string_view advice_for(JobStatus status) {
  switch (status) {
    case JobStatus::starting:
    case JobStatus::running:
      return "call skilled_status with waitSeconds until it ends";
    case JobStatus::unresponsive:
      return "its process is there but silent: cancel it before you start another";
    case JobStatus::timed_out:
      return "it ran past timeoutSeconds";
    case JobStatus::interrupted:
      return "its process was ended from outside";
    default:
      return "";
  }
}

// A failure says most about what to mend, then an error, then a case that was not run.
int rank_of(const Trial* trial) {
  if (trial == nullptr) return 2;
  if (trial->status == Status::fail) return 0;
  return trial->status == Status::error ? 1 : 3;
}

const Trial* most_telling(const Trials& trials) {
  return trials.empty() ? nullptr : *std::ranges::min_element(trials, {}, rank_of);
}

Json count_of(const Trials& trials) {
  const auto with_status = [&](Status status) { return std::ranges::count(trials, status, &Trial::status); };
  Json count = {{"passes", with_status(Status::pass)}, {"runs", trials.size()}};
  if (const auto errors = with_status(Status::error)) count["errors"] = errors;
  return count;
}

Json evidence_of(const Trial& trial) {
  Json fields = {{"prompt", trial.prompt},
                 {"answer", trial.response},
                 {"faults", trial.faults()},
                 {"activated", trial.activated}};
  if (!trial.hint.empty()) fields["hint"] = trial.hint;
  return fields;
}

Json case_entry(const eval::CaseTrials& subject, std::span<const std::string> arms) {
  const Trial* shown = most_telling(subject.in_arm(eval::with_skill));
  Json entry = {{"caseId", subject.id}, {"status", shown == nullptr ? "NOT_RUN" : name_of(shown->status)}};
  for (const std::string& arm : arms) entry[arm] = count_of(subject.in_arm(arm));
  if (shown == nullptr || shown->status == Status::pass) return entry;
  if (!shown->title.empty()) entry["title"] = shown->title;
  entry.update(evidence_of(*shown));
  return entry;
}

void add_cases(Json& document, const eval::Report& report, const nlohmann::json& arguments) {
  std::vector<eval::CaseTrials> cases = eval::by_case(report);
  std::ranges::stable_sort(cases, {}, [&](const eval::CaseTrials& subject) {
    const Trial* shown = most_telling(subject.in_arm(eval::with_skill));
    const bool has_regressed = report.verdict && is_one_of(subject.id, report.verdict->cases);
    return std::pair(!has_regressed, rank_of(shown));
  });
  const std::vector<std::string> arms = report.arms();
  add_page(document, "cases", cases.size(), arguments,
           [&](size_t index) { return case_entry(cases[index], arms); });
}

const Trial& chosen_trial(const eval::Report& report, const nlohmann::json& arguments) {
  const std::string id = text_at(arguments, "caseId");
  const std::string arm = arguments.value("configuration", std::string(eval::with_skill));
  const size_t repeat = count_at(arguments, "repeat");
  Trials trials;
  for (const Trial& trial : report.trials) {
    if (trial.case_id == id && trial.arm == arm && (repeat == 0 || trial.repeat == repeat))
      trials.push_back(&trial);
  }
  if (!trials.empty()) return *most_telling(trials);
  throw Error(ErrorCode::not_found, formatted("this run has no such trial of `{}`", shortened(id)),
              "leave out caseId to list its cases");
}

// Its transcript and then its changes, as one list, so that one offset pages through both.
Json trial_page(const eval::Report& report, const nlohmann::json& arguments) {
  const Trial& trial = chosen_trial(report, arguments);
  Json document = {{"caseId", trial.case_id},
                   {"configuration", trial.arm},
                   {"repeat", trial.repeat},
                   {"status", name_of(trial.status)}};
  if (count_at(arguments, "offset") == 0) document.update(evidence_of(trial));
  const eval::Evidence evidence = eval::load_evidence(report.home(), trial).value_or(eval::Evidence());
  Json steps = agent::transcript_json(evidence.transcript);
  for (const eval::FileChange& change : evidence.changes)
    steps.push_back({{"file", change.path},
                     {"change", eval::change_names[static_cast<size_t>(change.kind)]},
                     {"patch", change.patch}});
  if (!evidence.errors.empty()) steps.push_back({{"stderr", evidence.errors}});
  add_page(document, "steps", steps.size(), arguments, [&](size_t index) { return steps[index]; });
  return document;
}

Json status_json(const Job& job, const JobState& state, const Project& project) {
  const JobOrder order = job.order();
  Json document = {{"runId", job.id()},
                   {"status", job_status_names[static_cast<size_t>(state.status)]},
                   {"kind", job_kind_names[static_cast<size_t>(order.kind)]},
                   {"path", text_at(order.arguments, "path")},
                   {"createdAt", time_text(state.created)},
                   {"updatedAt", time_text(state.updated)},
                   {"trialsDone", state.done}};
  if (state.planned > 0) document["trialsPlanned"] = state.planned;
  if (const std::string_view advice = advice_for(state.status); !advice.empty()) document["hint"] = advice;
  if (state.outcome.is_object()) document.update(state.outcome);
  if (view_at(document, "hint").empty()) document.erase("hint");
  if (state.report.empty()) return document;
  document["outputDir"] = project.relative(state.report);
  Json& reports = document["reports"] = Json::array();
  for (const Path& file : eval::report_files({.file = state.report / eval::result_name})) {
    if (is_file(file)) reports.push_back(project.relative(file));
  }
  return document;
}

}  // namespace

Json summary_of(const eval::Report& report) {
  const eval::Pooled pooled = eval::pool(report);
  Json summary = Json::object();
  for (const std::string& arm : report.arms()) summary[arm] = eval::tally_json(eval::tally_of(report, arm));
  for (const eval::PooledArm& arm : pooled.arms) {
    if (arm.cases_graded > 0) summary[arm.name]["passRate"] = eval::interval_json(arm.rate);
  }
  if (pooled.lift) summary[eval::without_skill]["gainOverIt"] = eval::interval_json(pooled.lift->difference);
  Json document = {{"summary", std::move(summary)}};
  if (!report.notes.empty()) document["notes"] = report.notes;
  return document;
}

Json status_of_job(const Job& job, const Project& project) {
  return status_json(job, job.state(), project);
}

Json results_of_job(const Job& job, const Project& project, const nlohmann::json& arguments) {
  const JobState state = job.state();
  if (arguments.contains("caseId") && job.order().kind == JobKind::holdout)
    throw Error(ErrorCode::usage, "holdouts give only totals", "leave out caseId");
  Json document = status_json(job, state, project);
  if (state.report.empty() || !state.has_ended()) return document;
  const eval::Report report = eval::load_report(report_of_job(job, project));
  if (arguments.contains("caseId")) return trial_page(report, arguments);
  add_cases(document, report, arguments);
  return document;
}

Path report_of_job(const Job& job, const Project& project) {
  const JobState state = job.state();
  if (state.report.empty() || !state.has_ended()) {
    throw Error(ErrorCode::not_found, formatted("the run {} has no report", job.id()),
                state.has_ended() ? "it ran no case that may be shown" : "wait for it to end");
  }
  project.place(state.report / eval::result_name);
  return project.place(state.report);
}

Json comparison_page(const eval::Comparison& comparison, const Project& project,
                     const nlohmann::json& arguments) {
  Json document = eval::comparison_json(comparison);
  document["beforeFile"] = project.relative(project.place(comparison.before_file));
  document["afterFile"] = project.relative(project.place(comparison.after_file));
  std::vector<Json> cases = document["cases"];
  std::ranges::stable_sort(cases, {}, [](const Json& entry) {
    return std::tuple(entry["regression"] == false, entry["undecided"] == false,
                      entry["change"] == "unchanged");
  });
  add_page(document, "cases", cases.size(), arguments, [&](size_t index) { return cases[index]; });
  return document;
}

}  // namespace hone::improve
