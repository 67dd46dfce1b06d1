#include "eval/grade/script_judge.hpp"

#include "eval/run/home.hpp"
#include "eval/trial/mishap.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"

namespace hone::eval {
namespace {

constexpr std::chrono::seconds usual_time{30};
constexpr size_t most_evidence = 8000;
// Linux passes no variable over 128 KiB to a program.
constexpr size_t longest_variable = 120'000;

// A shell can still be given a long message, by a variable that it does not export.
std::vector<std::string> words_for_long_message(const Judge& judge, const std::string& script) {
  static const Regex shell(R"(\A(?:#![^\n]*\b((?:ba|da|z|k)?sh)\b|(?!#!)()))");
  if (const std::optional<Match> match = shell.find(judge.script)) {
    const std::string_view name = match->groups[0].in(judge.script);
    return {std::string(name.empty() ? "sh" : name), "-c",
            R"(EVAL_FINAL_MESSAGE=$(cat "$EVAL_FINAL_MESSAGE_PATH"); . "$0")", script};
  }
  if (contains(judge.script, "EVAL_FINAL_MESSAGE_PATH") || !contains(judge.script, "EVAL_FINAL_MESSAGE"))
    return {script};
  throw Mishap(Mishap::Kind::passing, "the final message is too long for the variable EVAL_FINAL_MESSAGE",
               formatted("have {} read the file that EVAL_FINAL_MESSAGE_PATH names", judge.script_name));
}

sandbox::Command command_for(const Judge& judge, const Work& work, const std::string& folder) {
  const std::string name(base_name(judge.script_name));
  work.sandbox.put(folder,
                   {{"final-message.txt", work.trial.response},
                    {"script/" + name, judge.script, true},
                    {"transcript.json", wire_text(agent::transcript_json(work.evidence.transcript))}});
  const std::string script = formatted("{}/script/{}", folder, name);
  // By way of a shell, so that a script with no #! line runs too.
  sandbox::Command command{.arguments = {"sh", "-c", R"(exec "$0")", script},
                           .variables = {{"EVAL_EXIT_CODE", std::to_string(work.trial.exit_code)},
                                         {"EVAL_FINAL_MESSAGE_PATH", folder + "/final-message.txt"},
                                         {"EVAL_TRANSCRIPT_PATH", folder + "/transcript.json"}},
                           .most_output = most_evidence};
  if (work.trial.response.size() > longest_variable) {
    command.arguments = words_for_long_message(judge, script);
  } else {
    command.variables["EVAL_FINAL_MESSAGE"] = replace_all(work.trial.response, std::string_view("\0", 1), "");
  }
  return command;
}

// A script that runs may end with these codes too, but then it is not `exec` or `env` that complains.
bool failed_to_start(const sandbox::Result& result, const sandbox::Command& command) {
  static const Regex complaint(R"(\A(?:/usr/bin/)?env: [^\n]*\n\z)");
  const std::string& script = command.arguments.back();
  const std::string_view line = line_around(result.errors, 0).in(result.errors);
  const bool is_of_exec =
      line.starts_with(script + ": ") && contains(line.substr(script.size()), script + ": ");
  return (result.exit_code == 126 || result.exit_code == 127) && result.output.empty() &&
         (complaint.matches(result.errors) || is_of_exec);
}

}  // namespace

Grading judge_by_script(const Judge& judge, const Work& work, Deadline deadline) {
  // The agent cannot have prepared a folder whose name it could not know.
  const std::string folder = formatted("{}/.judge-{}", work.sandbox.home(), new_id());
  sandbox::Command command = command_for(judge, work, folder);
  const bool is_listed = !judge.id.empty();
  if (is_listed) {
    command.folder = folder + "/workspace";
    require_success(work.sandbox.run({.arguments = {"cp", "-a", work.sandbox.workspace(), command.folder},
                                      .deadline = deadline}),
                    "copying the workspace");
  }
  const std::chrono::seconds time = judge.timeout.count() > 0 ? judge.timeout : usual_time;
  command.deadline = std::min(deadline, deadline_in(time));
  const sandbox::Result result = work.sandbox.run(command);
  if (result.timed_out && (is_listed || has_passed(deadline))) require_success(result, judge.script_name);
  if (failed_to_start(result, command)) {
    throw Mishap(Mishap::Kind::passing,
                 formatted("{} cannot be started: {}", judge.script_name, trim(result.errors)),
                 "install what its first line names");
  }

  Assertion assertion{.id = "script",
                      .text = "script: " + judge.script_name,
                      .passed = result.exit_code == 0 && !result.timed_out};
  std::vector<std::string> said = {std::string(trim(result.output)), std::string(trim(result.errors))};
  if (result.timed_out) said.push_back(formatted("it timed out after {} s", time.count()));
  std::erase(said, "");
  assertion.evidence = said.empty() ? formatted("it exited with {}", result.exit_code) : join(said, "\n");
  return {.status = assertion.passed ? Status::pass : Status::fail, .assertions = {assertion}};
}

}  // namespace hone::eval
