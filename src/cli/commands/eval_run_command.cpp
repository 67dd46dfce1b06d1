#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/holdout_run.hpp"
#include "cli/model_flags.hpp"
#include "eval/run/event_log.hpp"
#include "eval/run/outcome.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json_fields.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

Exit write_estimate(const eval::Suite& suite, const eval::Estimate& estimate, const Arguments& arguments,
                    Console& console) {
  std::vector<std::string> ids;
  for (const eval::Case* subject : estimate.cases) ids.push_back(subject->id);
  if (console.json) {
    Json document = {{"ok", true}, {"engine", suite.engine.name}, {"cases", ids}};
    document.update(eval::estimate_json(estimate));
    console.document(document);
    return Exit::yes;
  }
  for (const std::string& id : ids) console.out.line("  " + printable(id));
  console.verdict(
      true, formatted("would run {} on {}: {}, and up to {}", counted(ids.size(), "case"), suite.engine.name,
                      counted(estimate.agent_runs, "agent run"), counted(estimate.judge_runs, "judge run")));
  if (arguments.has("reuse"))
    console.out.line("  less the trials that --reuse takes up, which only the run can tell");
  if (!estimate.tokens) {
    console.out.line("  there is no earlier trial of this engine and model to estimate the cost from");
  } else {
    console.out.line(formatted("  about {}{}, going by {}", counted(*estimate.tokens, "token"),
                               estimate.dollars ? " and " + eval::cost_in_words(*estimate.dollars) : "",
                               counted(estimate.trials_known, "earlier trial")));
  }
  return Exit::yes;
}

template <class... Arguments, class Method>
void also_call(std::function<void(Arguments...)>& listener, eval::EventLog& log, Method method) {
  listener = [first = listener, &log, method](Arguments... arguments) {
    first(arguments...);
    (log.*method)(arguments...);
  };
}

eval::RunResult run_logged(const eval::Suite& suite, const eval::RunOptions& options,
                           eval::RunObserver observer, eval::EventLog log) {
  also_call(observer.planned, log, &eval::EventLog::plan);
  also_call(observer.started, log, &eval::EventLog::start);
  also_call(observer.finished, log, &eval::EventLog::finish);
  also_call(observer.tick, log, &eval::EventLog::tick);
  try {
    eval::RunResult result = eval::run_suite(suite, options, observer);
    log.close(result.stop ? "ERROR" : "COMPLETED");
    return result;
  } catch (const Interrupted&) {
    log.close("CANCELLED");
    throw;
  } catch (const Error&) {
    log.close("ERROR");
    throw;
  }
}

Exit run(const Arguments& arguments, Console& console) {
  if (asks_for_holdouts(arguments)) return run_holdouts(arguments, console);
  const eval::RunOptions options = read_run_options(arguments);
  const eval::Suite suite = open_suite(suite_operand(arguments), options.overrides, console);
  if (arguments.has("dry-run"))
    return write_estimate(suite, eval::estimate_run(suite, options), arguments, console);
  TrialDisplay display(console, arguments.has("verbose"));
  if (!arguments.has("event-log"))
    return write_run_result(eval::run_suite(suite, options, display.observer()), console);
  eval::EventLog log(arguments.value("event-log"), pairs_of(arguments, {"event-attribute"}));
  return write_run_result(run_logged(suite, options, display.observer(), std::move(log)), console);
}

}  // namespace

Command eval_run_command() {
  std::vector<Flag> flags = eval_engine_flags();
  flags.insert(flags.end(),
               {{.name = "baseline", .help = "Also run each case without the skill"},
                value_flag("iteration", "N", "Repeat each case N times, as N new iterations"),
                value_flag("shard", "I/N", "Only the Ith of N parts of the cases"),
                {.name = "resume", .help = "Finish the newest run, and try its errors again"},
                {.name = "reuse", .help = "Take up trials of the last week for which nothing has changed"},
                {.name = "dry-run", .help = "Say what would run and about what it costs"},
                value_flag("workspace", "DIR", "Work in this folder of yours"),
                {.name = "no-delete", .help = "Keep each trial's whole workspace in its report"},
                value_flag("event-log", "FILE", "Write events there, as lines of JSON"),
                repeated_flag("event-attribute", "KEY=VALUE", "Add this to each event"),
                {.name = "verbose", .help = "Show each answer and every fault", .letter = 'v'},
                // skilled needs this to find an evals.json.
                {.name = "auto"}});
  std::ranges::copy(holdout_flags(), std::back_inserter(flags));
  return {.name = "eval run",
          .position = 520,
          .summary = "Run a skill's suite on an agent, and grade it",
          .operands = "[SKILL]",
          .flags = std::move(flags),
          .examples = {{"hone eval run pdf-tools --engine hone", "Free, on a model of Ollama's"},
                       {"hone eval run --baseline --iteration 3", "Measure what the skill adds"}},
          .run = run};
}

}  // namespace hone::cli
