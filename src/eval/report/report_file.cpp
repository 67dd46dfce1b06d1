#include "eval/report/report_file.hpp"

#include "eval/report/benchmark.hpp"
#include "eval/run/home.hpp"
#include "eval/trial/store.hpp"
#include "eval/trial/trial_json.hpp"
#include "eval/verdict/pooled.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/timestamp.hpp"
#include "version.hpp"

namespace hone::eval {
namespace {

Json configuration_json(const Report& report, const std::string& model, const std::string& version) {
  return {{"role", "runner"},
          {"engine", report.engine},
          {"provider", report.provider},
          {"model", model},
          {"version", version}};
}

Json head_json(const Report& report) {
  const Tally tally = tally_of(report);
  const auto observed =
      std::ranges::find_if(report.trials, [](const Trial& trial) { return !trial.observed_model.empty(); });
  Json own = {{"format", report_format},           {"version", hone_version},
              {"skill_path", report.skill_path},   {"repeat", report.repeat},
              {"stop_reason", report.stop_reason}, {"notes", report.notes}};
  if (report.plan) own["run"] = plan_json(*report.plan);
  if (report.verdict) own["verdict"] = stored_verdict(*report.verdict);
  Json head = {{"skill_name", report.skill_name},
               {"schema_version", report.schema_version},
               {"engine_name", report.engine},
               {"model_name", report.model},
               {"requested_configuration", configuration_json(report, report.model, "")},
               {"applied_configuration", configuration_json(report, report.model, "")},
               {"observed_configuration",
                configuration_json(report, observed == report.trials.end() ? "" : observed->observed_model,
                                   report.engine_version)},
               {"start_time", report.start_time},
               {"end_time", report.end_time},
               {"total_tokens", tally.spent.usage.total()},
               {"judge_tokens", tally.judge_spent.usage.total()},
               {"overall_tokens", tally.spent.usage.total() + tally.judge_spent.usage.total()},
               {"statistics", pooled_json(pool(report))},
               {"hone", std::move(own)}};
  if (report.has_arm(without_skill)) head["benchmark"] = benchmark_summary(report);
  return head;
}

Report read_result(const Path& file) {
  const std::string text = read_file(file);
  const nlohmann::json document = parse_json(text);
  if (document.is_null()) read_json_file(file);  // It says what is wrong, and where.
  if (!value_at(document, "case_results").is_array())
    throw Error(ErrorCode::invalid_input,
                formatted("{} is no report: it has no `case_results`", display(file)), "give a result.json");
  const nlohmann::json& own = value_at(document, "hone");
  check_format(own, file);
  Report report{.skill_name = text_at(document, "skill_name"),
                .skill_path = text_at(own, "skill_path"),
                .schema_version = text_at(document, "schema_version"),
                .engine = text_at(document, "engine_name"),
                .engine_version = text_at(value_at(document, "observed_configuration"), "version"),
                .provider = text_at(value_at(document, "applied_configuration"), "provider"),
                .model = text_at(document, "model_name"),
                .start_time = text_at(document, "start_time"),
                .end_time = text_at(document, "end_time"),
                .repeat = count_at(own, "repeat"),
                .stop_reason = text_at(own, "stop_reason"),
                .notes = texts_at(own, "notes"),
                .file = file};
  if (own.contains("run")) report.plan = parse_plan(own["run"]);
  if (own.contains("verdict")) report.verdict = parse_verdict(own["verdict"]);
  try {
    std::ranges::transform(items_at(document, "case_results"), std::back_inserter(report.trials),
                           parse_trial);
  } catch (const Error& error) {
    throw Error(error.code(), formatted("{}: {}", display(file), error.what()));
  }
  return report;
}

Report gathered(const Path& home, const RunPlan& plan) {
  Report report{.skill_name = plan.skill_name,
                .start_time = time_text(plan.started),
                .trials = saved_trials(home, plan),
                .plan = plan,
                .file = home / plan.report_folder() / result_name};
  if (report.missing() > 0) report.stop_reason = "it is still going, or was killed";
  for (const Trial& trial : report.trials) {
    if (trial.fingerprint.contains("engine"))
      report.engine = trial.fingerprint.at("engine").substr(0, trial.fingerprint.at("engine").find(' '));
    if (!trial.observed_model.empty()) report.model = trial.observed_model;
  }
  return report;
}

}  // namespace

Json plan_json(const RunPlan& plan) {
  return {
      {"format", report_format},       {"id", plan.id},           {"skill_name", plan.skill_name},
      {"suite_file", plan.suite_file}, {"arms", plan.arms},       {"first_iteration", plan.first_iteration},
      {"repeats", plan.repeats},       {"shard", plan.shard},     {"shards", plan.shards},
      {"digest", plan.digest},         {"started", plan.started}, {"cases", plan.cases}};
}

RunPlan parse_plan(const nlohmann::json& fields) {
  const auto bounded = [&](const char* key, size_t most) {
    return std::clamp<size_t>(count_at(fields, key), 1, most);
  };
  const size_t shards = bounded("shards", most_repeats);
  return {.id = text_at(fields, "id"),
          .skill_name = text_at(fields, "skill_name"),
          .suite_file = text_at(fields, "suite_file"),
          .cases = texts_at(fields, "cases"),
          .arms = texts_at(fields, "arms"),
          .first_iteration = bounded("first_iteration", UINT32_MAX),
          .repeats = bounded("repeats", most_repeats),
          .shard = bounded("shard", shards),
          .shards = shards,
          .digest = text_at(fields, "digest"),
          .started = static_cast<int64_t>(count_at(fields, "started"))};
}

std::string result_text(const Report& report) {
  return with_long_list(head_json(report), "case_results", report.trials.size(),
                        [&](size_t index) { return wire_text(trial_json(report.trials[index])); });
}

Report load_report(const Path& place) {
  Path folder = real_path(place);
  if (is_file(folder)) return read_result(folder);
  if (folder.filename() == result_name) folder = folder.parent_path();
  if (!is_folder(folder))
    throw Error(ErrorCode::not_found, formatted("{} does not exist", display(place)), "check the path");
  if (const std::vector<size_t> iterations = iterations_in(folder); !iterations.empty()) {
    const Path newest = folder / formatted("iteration-{}", iterations.back());
    const std::optional<RunPlan> plan = plan_of(newest);
    if (!plan) return load_report(newest);
    const Path file = folder / plan->report_folder() / result_name;
    return is_file(file) ? read_result(file) : gathered(folder, *plan);
  }
  for (const std::string_view name : {result_name, std::string_view("report.json")}) {
    if (is_file(folder / name)) return read_result(folder / name);
  }
  if (const std::optional<RunPlan> plan = plan_of(folder)) return gathered(folder.parent_path(), *plan);
  throw Error(ErrorCode::not_found, formatted("{} holds no report", display(place)),
              "give a result.json, an iteration or a folder of them");
}

}  // namespace hone::eval
