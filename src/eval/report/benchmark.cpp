#include "eval/report/benchmark.hpp"

#include <cmath>
#include <numeric>

#include "eval/trial/store.hpp"
#include "eval/trial/trial_json.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"

namespace hone::eval {
namespace {

struct Measure {
  const char* name;
  int decimals;
  double (*of)(const Trial&);
};

constexpr Measure rate = {"pass_rate", 2, [](const Trial& trial) {
                            return trial.grading ? trial.grading->pass_rate()
                                                 : Grading{.status = trial.status}.pass_rate();
                          }};
constexpr Measure duration = {
    "time_seconds", 1, [](const Trial& trial) { return static_cast<double>(trial.milliseconds) / 1000; }};

// Those of benchmark.json, and those of result.json.
constexpr Measure measures[] = {rate, duration, {"tokens", 0, [](const Trial& trial) {
                                                   return static_cast<double>(trial.spent.usage.total());
                                                 }}};
constexpr Measure result_measures[] = {
    rate,
    duration,
    {"input_tokens", 0, [](const Trial& trial) { return static_cast<double>(trial.spent.usage.input); }},
    {"output_tokens", 0, [](const Trial& trial) { return static_cast<double>(trial.spent.usage.output); }}};

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// An error says nothing of the skill, so it is no zero.
std::optional<double> case_mean(const CaseTrials& trials, std::string_view arm, const Measure& measure) {
  std::vector<double> values;
  for (const Trial* trial : trials.in_arm(arm)) {
    if (trial->is_sample()) values.push_back(measure.of(*trial));
  }
  return values.empty() ? std::nullopt : std::optional(mean_of(values));
}

Json spread_of(std::span<const CaseTrials> cases, std::string_view arm, const Measure& measure) {
  std::vector<double> means;
  for (const CaseTrials& trials : cases) {
    if (const auto mean = case_mean(trials, arm, measure)) means.push_back(*mean);
  }
  if (means.empty()) return {};
  const double mean = mean_of(means);
  const auto [least, most] = std::ranges::minmax(means);
  for (double& value : means) value = (value - mean) * (value - mean);
  return {{"mean", mean}, {"stddev", std::sqrt(mean_of(means))}, {"min", least}, {"max", most}};
}

// Over the cases that both arms have a result for.
Json delta_of(std::span<const CaseTrials> cases, const Measure& measure) {
  std::vector<double> gains;
  for (const CaseTrials& trials : cases) {
    const auto with = case_mean(trials, with_skill, measure);
    const auto without = case_mean(trials, without_skill, measure);
    if (with && without) gains.push_back(*with - *without);
  }
  return gains.empty() ? Json() : Json(mean_of(gains));
}

Json run_summary(const Report& report, std::span<const Measure> chosen) {
  const std::vector<CaseTrials> cases = by_case(report);
  Json summary = Json::object();
  for (const std::string& arm : report.arms()) {
    for (const Measure& measure : chosen) summary[arm][measure.name] = spread_of(cases, arm, measure);
  }
  for (const Measure& measure : chosen) {
    if (report.has_arm(without_skill)) summary["delta"][measure.name] = delta_of(cases, measure);
  }
  return summary;
}

// As skill-creator writes it, with each difference as signed text.
Json written_summary(const Report& report) {
  Json summary = run_summary(report, measures);
  if (!summary.contains("delta")) return summary;
  for (const Measure& measure : measures) {
    Json& delta = summary["delta"][measure.name];
    if (!delta.is_null()) delta = formatted("{:+.{}f}", delta.get<double>(), measure.decimals);
  }
  return summary;
}

Json benchmark_head(const Report& report) {
  std::vector<size_t> numbers(by_case(report).size());
  std::iota(numbers.begin(), numbers.end(), 1);
  return {{"metadata",
           {{"skill_name", report.skill_name},
            {"skill_path", report.skill_path},
            {"timestamp", report.start_time},
            {"evals_run", numbers},
            {"runs_per_configuration", report.plan && report.repeat == 0 ? report.plan->repeats : 1}}},
          {"run_summary", written_summary(report)}};
}

Json run_json(const Trial& trial, size_t number) {
  Json result = summary_json(trial);
  result.update({{"time_seconds", duration.of(trial)},
                 {"tokens", trial.spent.usage.total()},
                 {"errors", trial.status == Status::error ? 1 : 0}});
  return {{"eval_id", number},           {"eval_name", trial.case_id},
          {"configuration", trial.arm},  {"run_number", trial.repeat},
          {"result", std::move(result)}, {"expectations", expectations_json(trial)}};
}

}  // namespace

Json benchmark_summary(const Report& report) {
  return {{"run_summary", run_summary(report, result_measures)}};
}

std::string benchmark_text(const Report& report) {
  std::vector<std::string> runs;
  for (size_t number = 1; const CaseTrials& trials : by_case(report)) {
    for (const Trial* trial : trials.trials) runs.push_back(wire_text(run_json(*trial, number)));
    ++number;
  }
  return with_long_list(benchmark_head(report), "runs", runs.size(),
                        [&](size_t index) { return std::move(runs[index]); });
}

std::string benchmark_markdown(const Report& report) {
  const Json summary = written_summary(report);
  nlohmann::json rows = nlohmann::json::array();
  for (const auto& [name, values] : summary.items()) {
    nlohmann::json& row = rows.emplace_back(nlohmann::json{{"name", name}});
    for (const Measure& measure : measures) {
      const nlohmann::json value = values[measure.name];
      row[measure.name] = value.is_object() ? formatted("{0:.{2}f} ± {1:.{2}f}", number_at(value, "mean"),
                                                        number_at(value, "stddev"), measure.decimals)
                                            : as_text(value.is_null() ? "-" : value);
    }
  }
  return render_template("templates/eval/benchmark.md", {{"skill", report.skill_name}, {"rows", rows}});
}

std::string metadata_text(const CaseTrials& trials, size_t number) {
  Json assertions = Json::array();
  for (const Trial* trial : trials.trials) {
    if (!assertions.empty() || !trial->grading) continue;
    for (const Assertion& assertion : trial->grading->assertions) assertions.push_back(assertion.text);
  }
  return indented_text({{"eval_id", number},
                        {"eval_name", trials.id},
                        {"prompt", trials.trials.at(0)->prompt},
                        {"assertions", assertions}});
}

}  // namespace hone::eval
