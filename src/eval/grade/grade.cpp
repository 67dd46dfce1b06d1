#include "eval/grade/grade.hpp"

#include "eval/grade/script_judge.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

Grading apply_judge(const Grader& grader, size_t index, const Work& work, Spending& spent) {
  const Judge& judge = grader.subject.judges[index];
  if (judge.kind == Judge::Kind::rule_based) return judge_by_rules(judge, work);
  if (judge.kind == Judge::Kind::script) return judge_by_script(judge, work, grader.deadline);
  return judge_by_model(judge, grader.panels[index], work, grader.deadline, spent, grader.outputs);
}

Assertion as_one_assertion(const JudgeResult& judge) {
  const Grading& grading = judge.grading;
  std::string evidence = grading.status == Status::error
                             ? grading.reason
                             : formatted("{} of {} passed", grading.passed(), grading.assertions.size());
  for (const Assertion& assertion : grading.assertions) {
    if (!assertion.passed && !assertion.skipped)
      evidence += formatted("\n{}: {}", assertion.text, assertion.evidence);
  }
  return {.id = judge.id,
          .text = "judge: " + judge.id,
          .passed = grading.status == Status::pass,
          .evidence = evidence};
}

Grading all_required(std::span<const JudgeResult> judges) {
  Grading grading;
  for (const JudgeResult& judge : judges) {
    grading.assertions.push_back(as_one_assertion(judge));
    grading.status = std::max(grading.status, judge.grading.status);
    if (grading.reason.empty()) grading.reason = judge.grading.reason;
  }
  return grading;
}

std::vector<Assertion> missed_condition(const Trial& trial) {
  return {{.id = "post_condition",
           .text = formatted("post_condition: turn {}", trial.turns.size()),
           .evidence = trial.turns.back().reason}};
}

// Every judge runs, even after one has failed. Returns the first failure.
std::exception_ptr apply_judges(const Grader& grader, const Work& work, Trial& trial) {
  const std::vector<Judge>& judges = grader.subject.judges;
  std::vector<JudgeResult> results(judges.size());
  std::exception_ptr failure;
  // Rules read the workspace itself, so they go before any script.
  for (const bool is_rule_round : {true, false}) {
    for (size_t index = 0; index < judges.size(); ++index) {
      if ((judges[index].kind == Judge::Kind::rule_based) != is_rule_round) continue;
      const Stopwatch watch;
      JudgeResult& result = results[index] = {
          judges[index].id, std::string(judge_kind_names[static_cast<size_t>(judges[index].kind)])};
      try {
        result.grading = apply_judge(grader, index, work, trial.judge_spent);
      } catch (const Error& error) {
        result.grading = {.status = Status::error, .reason = error.what()};
        if (!failure) failure = std::current_exception();
      }
      trial.judge_milliseconds += result.milliseconds = watch.milliseconds();
    }
  }
  if (!results.empty())
    trial.grading = grader.subject.has_judge_list ? all_required(results) : results[0].grading;
  if (grader.subject.has_judge_list) trial.judges = std::move(results);
  return failure;
}

}  // namespace

void Grader::grade(Trial& trial, const Evidence& evidence) const {
  const Work work{trial, evidence, sandbox, skill, scrubber};
  // Had the case asked to go on, later turns would stand there as skipped.
  const bool is_broken_off = !trial.turns.empty() && trial.turns.back().status == "failed";
  trial.gates = is_broken_off ? missed_condition(trial) : check_gates(subject.gates, work);
  trial.grading.emplace();
  std::exception_ptr failure;
  if (std::ranges::all_of(trial.gates, &Assertion::passed)) {
    failure = apply_judges(*this, work, trial);
  } else {
    trial.grading = {.status = Status::skip,
                     .reason = is_broken_off ? "post_condition_failed" : "expect_gate_failed"};
  }
  trial.grading->scoring = scoring_version;
  trial.grading->rubric_id = trial.fingerprint[judge_part];
  trial.status = trial.grading->status == Status::skip ? Status::fail : trial.grading->status;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hone::eval
