#include "eval/report/formats.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/template.hpp"

namespace hone::eval {
namespace {

std::string seconds_text(uint64_t milliseconds) {
  return formatted("{:.3f}", static_cast<double>(milliseconds) / 1000);
}

// With repeats, a case passes only if every one of them does.
nlohmann::json test_case(const CaseTrials& of_case, const Report& report) {
  std::vector<const Trial*> trials = of_case.in_arm(with_skill);
  if (!report.has_arm(with_skill)) trials = of_case.trials;
  Tally tally;
  std::vector<std::string> details;
  for (const Trial* trial : trials) {
    tally.add(*trial);
    for (const std::string& fault : trial->faults())
      details.push_back(trials.size() > 1 ? formatted("repeat {}: {}", trial->repeat, fault) : fault);
  }
  Status status = tally.passed > 0 ? Status::pass : Status::skip;
  if (tally.errors > 0 || trials.empty()) status = Status::error;
  if (tally.failed > 0) status = Status::fail;
  if (trials.empty()) details.push_back("not run: " + report.stop_reason);
  return {{"id", of_case.id},
          {"status", name_of(status)},
          {"seconds", seconds_text(tally.milliseconds)},
          {"message", details.empty() ? "" : shortened(details[0], 300)},
          {"details", join(details, "\n")}};
}

// Runs that failed by chance must not fail the build, so the verdict is the only test.
nlohmann::json verdict_case(const Report& report) {
  constexpr Status statuses[] = {Status::pass, Status::fail, Status::error};
  const Verdict& verdict = *report.verdict;
  return {{"id", "verdict"},
          {"status", name_of(statuses[static_cast<size_t>(verdict.kind)])},
          {"seconds", seconds_text(tally_of(report).milliseconds)},
          {"message", verdict.message},
          {"details", verdict.hint + "\n" + join(verdict.cases, "\n")}};
}

}  // namespace

std::string junit_report(const Report& report) {
  nlohmann::json cases = nlohmann::json::array();
  if (report.verdict) {
    cases.push_back(verdict_case(report));
  } else {
    for (const CaseTrials& trials : by_case(report)) cases.push_back(test_case(trials, report));
  }
  const auto count = [&](Status status) {
    return std::ranges::count_if(cases, [&](auto& each) { return each["status"] == name_of(status); });
  };
  nlohmann::json values = {{"skill", report.skill_name},
                           {"started", report.start_time},
                           {"seconds", seconds_text(tally_of(report).milliseconds)},
                           {"failures", count(Status::fail)},
                           {"errors", count(Status::error)},
                           {"skipped", count(Status::skip)}};
  values["cases"] = std::move(cases);
  return render_template("templates/eval/junit.xml", values);
}

}  // namespace hone::eval
