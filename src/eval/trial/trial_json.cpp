#include "eval/trial/trial_json.hpp"

#include "support/error.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

using Row = nlohmann::json;

void set_unless_empty(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

Json assertions_json(std::span<const Assertion> assertions) {
  Json list = Json::array();
  for (const Assertion& each : assertions) {
    Json& entry = list.emplace_back(
        Json{{"id", each.id}, {"text", each.text}, {"passed", each.passed}, {"evidence", each.evidence}});
    if (each.skipped) entry["skipped"] = true;
  }
  return list;
}

std::vector<Assertion> parse_assertions(const Row::array_t& list) {
  std::vector<Assertion> assertions;
  for (const Row& each : list)
    assertions.push_back({text_at(each, "id"), text_at(each, "text"), is_true_at(each, "passed"),
                          is_true_at(each, "skipped"), text_at(each, "evidence")});
  return assertions;
}

Json summary_of(const Grading& grading) {
  return {{"passed", grading.passed()},
          {"failed", grading.assertions.size() - grading.passed()},
          {"total", grading.assertions.size()},
          {"pass_rate", grading.pass_rate()}};
}

auto turns_taken(const Trial& trial) {
  return std::ranges::count_if(trial.turns, [](const TurnResult& turn) { return turn.status != "skipped"; });
}

Json grading_json(const Grading& grading, const Trial& trial) {
  Json fields = {{"status", name_of(grading.status)},
                 {"turns_executed", turns_taken(trial)},
                 {"turns_total", trial.turns.size()},
                 {"assertion_results", assertions_json(grading.assertions)},
                 {"summary", summary_of(grading)}};
  set_unless_empty(fields, grading.status == Status::skip ? "skip_reason" : "error_reason", grading.reason);
  set_unless_empty(fields, "scoring_version", grading.scoring);
  set_unless_empty(fields, "rubric_id", grading.rubric_id);
  return fields;
}

std::optional<Status> parse_status(const Row& object) {
  const auto* found = std::ranges::find(status_names, text_at(object, "status"));
  return found == std::end(status_names) ? std::nullopt
                                         : std::optional(static_cast<Status>(found - status_names));
}

Grading parse_grading(const Row& fields) {
  return {.status = parse_status(fields).value_or(Status::skip),
          .reason = text_at(fields, "skip_reason") + text_at(fields, "error_reason"),
          .assertions = parse_assertions(items_at(fields, "assertion_results")),
          .rubric_id = text_at(fields, "rubric_id"),
          .scoring = text_at(fields, "scoring_version")};
}

Json gates_json(std::span<const Assertion> gates) {
  Json fields = {{"passed", std::ranges::all_of(gates, &Assertion::passed)}, {"failures", Json::array()}};
  std::vector<std::string> rules;
  for (const Assertion& gate : gates) {
    if (!gate.passed) fields["failures"].push_back({{"rule", gate.id}, {"detail", gate.evidence}});
    if (!is_one_of(gate.id, rules)) rules.push_back(gate.id);
  }
  fields["configured_rules"] = rules;
  return fields;
}

// skilled records only those that failed.
std::vector<Assertion> parse_gates(const Row& row) {
  std::vector<Assertion> gates = parse_assertions(items_at(value_at(row, "hone"), "gates"));
  if (!gates.empty()) return gates;
  for (const Row& failure : items_at(value_at(row, "gates"), "failures"))
    gates.push_back({.id = text_at(failure, "rule"),
                     .text = text_at(failure, "rule"),
                     .evidence = text_at(failure, "detail")});
  return gates;
}

Json judges_json(const Trial& trial) {
  Json list = Json::array();
  for (const JudgeResult& judge : trial.judges) {
    Json& entry = list.emplace_back(Json{{"id", judge.id},
                                         {"type", judge.type},
                                         {"status", name_of(judge.grading.status)},
                                         {"result", grading_json(judge.grading, trial)},
                                         {"duration_ms", judge.milliseconds}});
    set_unless_empty(entry, "error", judge.grading.reason);
  }
  return list;
}

Json turns_json(std::span<const TurnResult> turns) {
  Json list = Json::array();
  for (const TurnResult& turn : turns) {
    Json& entry = list.emplace_back(Json{{"turn_number", list.size() + 1},
                                         {"content", turn.content},
                                         {"source", turn.is_simulated ? "simulated" : "fixed"},
                                         {"response", turn.response},
                                         {"status", turn.status}});
    set_unless_empty(entry, "reason", turn.reason);
  }
  return list;
}

Json spending_json(const Spending& spent) {
  return {{"known", spent.is_known},
          {"cached_tokens", spent.usage.cached},
          {"cost_usd", spent.cost ? Json(*spent.cost) : Json()}};
}

Spending parse_spending(const Row& row, const std::string& prefix, const Row& own) {
  Spending spent{.usage = {count_at(row, prefix + "input_tokens"), count_at(own, "cached_tokens"),
                           count_at(row, prefix + "output_tokens")}};
  spent.is_known = is_true_at(own, "known") || spent.usage.total() > 0;
  if (value_at(own, "cost_usd").is_number()) spent.cost = number_at(own, "cost_usd");
  return spent;
}

Json own_json(const Trial& trial) {
  Json own = {{"id", trial.id},
              {"repeat", trial.repeat},
              {"folder", trial.folder},
              {"finished", trial.finished},
              {"attempts", trial.attempts},
              {"reused", trial.is_reused},
              {"exit_code", trial.exit_code},
              {"activated", trial.activated},
              {"agent", spending_json(trial.spent)},
              {"judge", spending_json(trial.judge_spent)},
              {"gates", assertions_json(trial.gates)},
              {"fingerprint", trial.fingerprint}};
  set_unless_empty(own, "hint", trial.hint);
  if (trial.timed_out) own["timed_out"] = true;
  if (trial.is_fatal) own["fatal"] = true;
  return own;
}

void parse_own(const Row& own, Trial& trial) {
  trial.id = text_at(own, "id");
  trial.repeat = std::max<size_t>(count_at(own, "repeat"), 1);
  trial.folder = text_at(own, "folder");
  trial.finished = static_cast<int64_t>(count_at(own, "finished"));
  trial.attempts = std::max<size_t>(count_at(own, "attempts"), 1);
  trial.is_reused = is_true_at(own, "reused");
  trial.exit_code = static_cast<int>(std::clamp(number_at(own, "exit_code"), -1e6, 1e6));
  trial.activated = texts_at(own, "activated");
  trial.hint = text_at(own, "hint");
  trial.timed_out = is_true_at(own, "timed_out");
  trial.is_fatal = is_true_at(own, "fatal");
  for (const auto& [part, value] : value_at(own, "fingerprint").items())
    trial.fingerprint[part] = as_text(value);
}

void parse_lists(const Row& row, Trial& trial) {
  for (const Row& turn : items_at(row, "turn_results")) {
    trial.turns.push_back({text_at(turn, "content"), text_at(turn, "source") == "simulated",
                           text_at(turn, "response"), text_at(turn, "status"), text_at(turn, "reason")});
  }
  trial.has_turns = !trial.turns.empty();
  if (!trial.has_turns && count_at(row, "turns") > 0)
    trial.turns.push_back({.content = trial.prompt,
                           .response = trial.response,
                           .status = trial.grading ? "completed" : "error"});
  for (const Row& judge : items_at(row, "judge_results")) {
    Grading grading = parse_grading(value_at(judge, "result"));
    grading.status = parse_status(judge).value_or(grading.status);
    if (grading.reason.empty()) grading.reason = text_at(judge, "error") + text_at(judge, "skip_reason");
    trial.judges.push_back(
        {text_at(judge, "id"), text_at(judge, "type"), std::move(grading), count_at(judge, "duration_ms")});
  }
}

}  // namespace

Json trial_json(const Trial& trial) {
  Json row = {{"case_id", trial.case_id},
              {"title", trial.title},
              {"status", name_of(trial.status)},
              {"configuration", trial.arm},
              {"duration_ms", trial.milliseconds},
              {"turns", turns_taken(trial)},
              {"input_tokens", trial.spent.usage.input},
              {"output_tokens", trial.spent.usage.output},
              {"judge_duration_ms", trial.judge_milliseconds},
              {"judge_input_tokens", trial.judge_spent.usage.input},
              {"judge_output_tokens", trial.judge_spent.usage.output},
              {"prompt", trial.prompt},
              {"response", trial.response},
              {"grading", trial.grading ? grading_json(*trial.grading, trial) : Json()}};
  set_unless_empty(row, "error", trial.error);
  set_unless_empty(row, "observed_model", trial.observed_model);
  if (trial.fingerprint.contains("engine_version"))
    set_unless_empty(row, "observed_version", trial.fingerprint.at("engine_version"));
  if (!trial.spent.is_known) row["usage_status"] = "unavailable";
  if (!trial.gates.empty()) row["gates"] = gates_json(trial.gates);
  if (!trial.judges.empty()) row["judge_results"] = judges_json(trial);
  if (trial.has_turns) row["turn_results"] = turns_json(trial.turns);
  row["hone"] = own_json(trial);
  return row;
}

Trial parse_trial(const Row& row) {
  const std::optional<Status> status = parse_status(row);
  if (!status || text_at(row, "case_id").empty())
    throw Error(ErrorCode::invalid_input,
                "a result has no `case_id`, or no `status` of PASS, FAIL, ERROR or SKIP");
  const Row& own = value_at(row, "hone");
  Trial trial{.case_id = text_at(row, "case_id"),
              .title = text_at(row, "title"),
              .arm = text_at(row, "configuration"),
              .status = *status,
              .error = text_at(row, "error"),
              .prompt = text_at(row, "prompt"),
              .response = text_at(row, "response"),
              .gates = parse_gates(row),
              .milliseconds = count_at(row, "duration_ms"),
              .judge_milliseconds = count_at(row, "judge_duration_ms"),
              .spent = parse_spending(row, "", value_at(own, "agent")),
              .judge_spent = parse_spending(row, "judge_", value_at(own, "judge")),
              .observed_model = text_at(row, "observed_model")};
  if (trial.arm.empty()) trial.arm = with_skill;
  if (value_at(row, "grading").is_object()) trial.grading = parse_grading(row["grading"]);
  parse_lists(row, trial);
  parse_own(own, trial);
  return trial;
}

Json expectations_json(const Trial& trial) {
  Json list = Json::array();
  for (const Assertion& each : trial.grading ? trial.grading->assertions : std::vector<Assertion>())
    list.push_back({{"text", each.text}, {"passed", each.passed}, {"evidence", each.evidence}});
  return list;
}

Json summary_json(const Trial& trial) {
  return summary_of(trial.grading.value_or(Grading{.status = trial.status}));
}

}  // namespace hone::eval
