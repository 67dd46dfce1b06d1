#include "eval/trial/dialogue.hpp"

#include <ranges>

#include "eval/grade/checks.hpp"
#include "eval/trial/capture.hpp"
#include "eval/trial/mishap.hpp"
#include "sandbox/output.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

using agent::Event;

// So that a flood from one agent cannot fill the memory or the reports.
constexpr size_t longest_message = size_t{4} << 20U;
constexpr size_t longest_tool_result = size_t{256} << 10U;
constexpr size_t most_events = 20'000;
// An agent that is this far into a task has chosen to do it without the skill.
constexpr size_t most_calls_before_activation = 10;

bool expects_exit_code(const Case& subject, int exit_code) {
  const auto is_it = [&](const Check& check) {
    return check.kind == Check::Kind::exit_code && check.exit_code == exit_code;
  };
  return exit_code != 0 &&
         (std::ranges::any_of(subject.gates, is_it) || std::ranges::any_of(subject.judges, [&](auto& judge) {
            return std::ranges::any_of(judge.success, is_it);
          }));
}

void cut(std::string& text, size_t limit) {
  if (text.size() <= limit) return;
  sandbox::BoundedText kept(limit);
  kept.append(text);
  text = kept.text();
}

// Patterns need that.
void make_valid_text(agent::Answer& answer) {
  const auto mend = [](std::string& text) {
    if (first_invalid_byte(text)) text = as_text(parse_json(wire_text(text)));
  };
  for (std::string* text : {&answer.message, &answer.problem, &answer.errors}) mend(*text);
  for (Event& event : answer.events) {
    for (std::string* text : {&event.text, &event.name, &event.arguments}) mend(*text);
  }
}

// The last thing that the transcript has the assistant say outranks what the engine calls its answer.
std::string final_message(agent::Answer& answer) {
  const auto last =
      std::ranges::find(answer.events | std::views::reverse, Event::Kind::assistant, &Event::kind);
  if (last.base() != answer.events.begin() && !last->text.empty()) return last->text;
  if (!answer.message.empty())
    answer.events.push_back({.kind = Event::Kind::assistant, .text = answer.message});
  return answer.message;
}

void keep_within_limits(agent::Answer& answer) {
  const bool is_flood = answer.events.size() > most_events || answer.message.size() > longest_message ||
                        std::ranges::any_of(answer.events, [](auto& event) {
                          return event.kind == Event::Kind::assistant && event.text.size() > longest_message;
                        });
  // What is graded must be whole.
  if (is_flood && answer.ending == agent::Ending::completed) {
    answer.ending = agent::Ending::failed;
    answer.problem = formatted("its answer is over the limit of {} or {}", size_text(longest_message),
                               counted(most_events, "event"));
  }
  answer.events.resize(std::min(answer.events.size(), most_events));
  cut(answer.message, is_flood ? longest_tool_result : longest_message);
  for (Event& event : answer.events)
    cut(event.text, is_flood || event.kind != Event::Kind::assistant ? longest_tool_result : longest_message);
  cut(answer.errors, longest_tool_result);
}

}  // namespace

std::string Dialogue::exchange(std::span<const std::string> messages, Deadline limit) {
  const size_t turn = trial.turns.size();
  for (size_t number = turn - messages.size(); const std::string& message : messages)
    evidence.transcript.push_back(
        {.kind = Event::Kind::user, .text = scrubber().scrubbed(message), .turn = ++number});
  size_t calls = 0;
  const auto goes_on = [&](const Event& event) {
    if (awaited_skill.empty()) return true;
    if (event.kind == Event::Kind::tool_call) return ++calls <= most_calls_before_activation;
    return event.kind != Event::Kind::activation || event.name != awaited_skill;
  };
  agent::Answer answer = conversation.say(messages, limit, {.on_event = goes_on});
  make_valid_text(answer);
  // The reply keeps its keys until it has been graded, so that a check against leaking one can fail.
  std::string reply = final_message(answer);
  scrubber().scrub(answer);
  keep_within_limits(answer);
  if (reply.size() > longest_message) reply = final_message(answer);
  trial.turns.back().response = reply;
  for (Event& event : answer.events) {
    if (event.kind != Event::Kind::user) evidence.transcript.emplace_back(std::move(event)).turn = turn;
  }
  evidence.errors += answer.errors;
  std::ranges::move(answer.artifacts, std::back_inserter(artifacts));
  trial.spent.add(answer.usage, answer.cost);
  trial.activated = agent::activated_skills(evidence.transcript);
  trial.exit_code = answer.ending == agent::Ending::timed_out ? 124 : answer.exit_code;
  if (!answer.model.empty()) trial.observed_model = answer.model;
  const bool is_expected = answer.ending == agent::Ending::failed && exit_code_is_its_own &&
                           expects_exit_code(subject, answer.exit_code);
  if (answer.ending == agent::Ending::completed || answer.ending == agent::Ending::stopped || is_expected)
    return reply;
  throw mishap_of(answer, "the agent");
}

bool Dialogue::take_turn(const Turn& turn, bool is_simulated, sandbox::Variables& captured) {
  const Deadline limit = turn.timeout.count() > 0 ? std::min(deadline, deadline_in(turn.timeout)) : deadline;
  TurnResult& result = trial.turns.emplace_back(
      TurnResult{.content = turn.content, .is_simulated = is_simulated, .status = "error"});
  try {
    if (subject.has_turns)
      result.content = with_captures(is_simulated ? turn.respond : turn.content, captured);
    if (!turn.respond.empty())
      result.content =
          simulator->next_message(subject.scenario, result.content, scrubber(), trial, limit).value_or("");
    const std::string reply = exchange({&result.content, 1}, limit);
    if (turn.condition) result.reason = text_fault(*turn.condition, reply);
    if (result.reason.empty() || trial.response.empty()) trial.response = reply;
    for (const Capture& capture : result.reason.empty() ? turn.captures : std::vector<Capture>())
      captured[capture.variable] = captured_value(capture, reply);
  } catch (const Error& error) {
    result.reason = error.what();
    if (trial.response.empty()) trial.response = result.response;
    throw;
  }
  result.status = result.reason.empty() ? "completed" : "failed";
  return result.reason.empty();
}

void Dialogue::take_written_turns() {
  sandbox::Variables captured;
  for (const Turn& turn : subject.turns) {
    if (take_turn(turn, !turn.respond.empty(), captured)) continue;
    const std::string reason = formatted("the condition of turn {} failed", trial.turns.size());
    while (turn.skips_on_failure && trial.turns.size() < subject.turns.size())
      trial.turns.push_back(
          {.content = subject.turns[trial.turns.size()].content, .status = "skipped", .reason = reason});
    return;
  }
}

void Dialogue::follow_simulated_user() {
  sandbox::Variables none;
  while (const std::optional<std::string> message =
             simulator->next_message(subject.scenario, "", scrubber(), trial, deadline)) {
    if (trial.turns.size() >= subject.most_turns) {
      throw Mishap(Mishap::Kind::passing,
                   formatted("the simulated user was not done after {}", counted(subject.most_turns, "turn")),
                   "raise `max_turns`, or say in the scenario when to stop");
    }
    take_turn({.content = *message}, true, none);
  }
}

void Dialogue::send_all_at_once() {
  std::vector<std::string> messages;
  for (const Turn& turn : subject.turns) {
    messages.push_back(turn.content);
    trial.turns.push_back({.content = turn.content,
                           .status = "skipped",
                           .reason = "sent with the last turn, as the engine cannot resume"});
  }
  trial.turns.back() = {.content = messages.back(), .status = "error"};
  trial.response = exchange(messages, deadline);
  trial.turns.back().status = "completed";
}

void Dialogue::hold() {
  if (!can_resume && !subject.scenario.empty())
    throw Mishap(Mishap::Kind::passing, "a simulated user needs an engine that can resume a conversation");
  if (!can_resume && subject.turns.size() > 1) return send_all_at_once();
  take_written_turns();
  if (!subject.has_turns && !subject.scenario.empty()) follow_simulated_user();
}

}  // namespace hone::eval
