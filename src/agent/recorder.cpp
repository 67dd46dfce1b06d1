#include "agent/recorder.hpp"

#include "agent/diagnosis.hpp"
#include "sandbox/output.hpp"
#include "skill/frontmatter.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

constexpr size_t longest_result = size_t{256} << 10U;
constexpr size_t longest_problem = 400;
constexpr size_t most_retries = 5;
// After one refusal an agent may yet refresh its token, or find that another trial has.
constexpr size_t most_hopeless_retries = 1;

std::string_view first_instruction(std::string_view source) {
  const std::string_view body = trim(source.substr(parse_frontmatter(source).body_begin));
  return trim(line_around(body, 0).in(body));
}

// To list or write the file is not to read it, so its instructions must be in the result.
bool reads_skill(const Event& call, std::string_view result, const PlacedSkill& skill) {
  if (!contains(call.arguments, "SKILL.md") || !contains(result, first_instruction(skill.source)))
    return false;
  const std::string folder = formatted("{}/SKILL.md", base_name(skill.folder));
  return contains(call.arguments, folder) || contains(result, "name: " + skill.name);
}

}  // namespace

void Recorder::add(Event event) {
  if (has_ended()) return;
  if (event.kind != Event::Kind::error) retries_ = 0;
  const Event& added = answer.events.emplace_back(std::move(event));
  if (listener_.on_event && !listener_.on_event(added)) answer.ending = Ending::stopped;
}

void Recorder::say(std::string text) {
  if (has_ended() || trim(text).empty()) return;
  answer.message = text;
  add({.kind = Event::Kind::assistant, .text = std::move(text)});
}

void Recorder::call(std::string id, std::string name, std::string arguments) {
  if (has_ended()) return;
  open_calls_[id] = answer.events.size();
  add({.kind = Event::Kind::tool_call,
       .name = std::move(name),
       .call_id = std::move(id),
       .arguments = std::move(arguments)});
}

void Recorder::return_from(std::string id, std::string_view text, bool is_error) {
  const auto open = open_calls_.extract(id);
  sandbox::BoundedText kept(longest_result);
  kept.append(text);
  add({.kind = Event::Kind::tool_result,
       .text = kept.text(),
       .call_id = std::move(id),
       .is_error = is_error});
  if (open) note_activation(Event(answer.events[open.mapped()]), text, is_error);
}

void Recorder::note_activation(const Event& call, std::string_view result, bool is_error) {
  if (equal_ignoring_case(call.name, "skill")) {
    const nlohmann::json arguments = parse_json(call.arguments);
    if (!is_error) activate(text_at(arguments, arguments.contains("skill") ? "skill" : "name"));
    return;
  }
  for (const PlacedSkill& skill : setup_.skills) {
    if (reads_skill(call, result, skill)) activate(skill.name);
  }
}

void Recorder::activate(std::string_view name) {
  if (name.starts_with('/')) name.remove_prefix(1);
  for (const PlacedSkill& skill : setup_.skills) {
    if (base_name(skill.folder) == name) name = skill.name;
  }
  if (name.empty() || is_one_of(name, activated_)) return;
  add({.kind = Event::Kind::activation, .name = activated_.emplace_back(name)});
}

void Recorder::remark(std::string text) {
  add({.kind = Event::Kind::error, .text = std::move(text)});
}

void Recorder::count_step() {
  if (++steps_ > setup_.most_steps && setup_.most_steps > 0) end_at_limit();
}

void Recorder::end_at_limit() {
  end(Ending::limited, formatted("had not finished after {}", counted(setup_.most_steps, "step")),
      "raise `max_turns`");
}

void Recorder::retry(uint64_t status, std::string_view error) {
  const bool is_hopeless = diagnose(status, error) != Cause::other;
  if (++retries_ > (is_hopeless ? most_hopeless_retries : most_retries)) fail(status, error);
}

void Recorder::fail(uint64_t status, std::string_view error) {
  const std::string words = shortened(join(split(error, "\r\n"), " "), longest_problem);
  switch (diagnose(status, error)) {
    case Cause::login:
      return end(Ending::fatal, "has no valid login or key: " + words, speaker_.login_hint);
    case Cause::spending:
      return end(Ending::fatal, "has reached a spending or usage limit: " + words,
                 "wait until the limit resets, add credit, or choose another model");
    case Cause::model:
      return end(Ending::fatal, "cannot find its model: " + words,
                 "check the model's name and the provider's address; " + speaker_.login_hint);
    case Cause::other:
      return end(Ending::failed, "stopped: " + words);
  }
}

void Recorder::lack_server(std::string_view name) {
  end(Ending::failed, formatted("cannot connect to the MCP server `{}`", name),
      "check its command or address, which must work inside the sandbox");
}

void Recorder::end(Ending ending, std::string_view problem, std::string hint) {
  if (has_ended()) return;
  answer.problem = formatted("{} {}", speaker_.title, problem);
  answer.hint = std::move(hint);
  remark(answer.problem);
  answer.ending = ending;
}

}  // namespace hone::agent
