#include "agent/builtin/loop.hpp"

#include "agent/builtin/action_tools.hpp"
#include "agent/builtin/mcp_tools.hpp"
#include "agent/builtin/workspace_tools.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

using model::Failure;

// Ends an answer before the model has finished.
struct EarlyEnd {
  Ending ending;
  std::string problem;
  std::string hint;
};

bool is_failure(const Error& error, Failure::Kind kind) {
  const auto* failure = dynamic_cast<const Failure*>(&error);
  return failure != nullptr && failure->kind == kind;
}

EarlyEnd end_for(const Error& error) {
  Ending ending = Ending::failed;
  if (is_failure(error, Failure::Kind::lasting)) ending = Ending::fatal;
  if (is_failure(error, Failure::Kind::timed_out)) ending = Ending::timed_out;
  return {ending, error.what(), error.hint()};
}

EarlyEnd out_of_tokens(uint64_t limit) {
  return {Ending::limited, formatted("the limit of {} was reached", counted(limit, "token")),
          "raise it with --max-tokens"};
}

}  // namespace

struct Loop::Turn {
  Deadline deadline;
  const Listener& listener;
  Answer answer{.usage = model::Usage()};

  void record(Event event) {
    const Event& recorded = answer.events.emplace_back(std::move(event));
    if (listener.on_event && !listener.on_event(recorded)) throw EarlyEnd{Ending::stopped};
  }

  std::string activate(Catalogue::Entry& skill, bool has_tools) {
    if (!skill.is_active) record({.kind = Event::Kind::activation, .name = skill.placed.name});
    return Catalogue::activate(skill, has_tools);
  }

  void end(const EarlyEnd& early) {
    answer.ending = early.ending;
    answer.problem = early.problem;
    answer.hint = early.hint;
    if (early.ending == Ending::stopped) return;
    answer.exit_code = 1;
    answer.events.push_back({.kind = Event::Kind::error, .text = early.problem});
  }
};

Loop::Loop(BuiltinOptions options, Setup setup, sandbox::Sandbox* sandbox)
    : options_(std::move(options)),
      setup_(std::move(setup)),
      sandbox_(sandbox),
      model_(model::open_model(options_.endpoint)),
      catalogue_(setup_.skills) {}

Answer Loop::say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) {
  Turn turn{deadline, listener};
  size_t size_when_asked = 0;
  try {
    // Told to activate a skill that the user has just activated, a small model does so and loses its way.
    for (const std::string& message : messages) {
      if (Catalogue::Entry* named = catalogue_.named_by(message)) named->is_offered = false;
    }
    if (!is_equipped_) equip(turn);
    for (const std::string& message : messages) {
      Catalogue::Entry* named = catalogue_.named_by(message);
      if (named != nullptr && !named->is_active)
        history_.push_back({.text = turn.activate(*named, !tools_.empty())});
      history_.push_back({.text = message});
    }
    size_when_asked = history_.size();
    take_steps(turn);
  } catch (const EarlyEnd& early) {
    turn.end(early);
  } catch (const Error& error) {
    // A message that does not fit would fail every later one too.
    if (is_failure(error, Failure::Kind::too_long) && history_.size() == size_when_asked) history_.pop_back();
    turn.end(end_for(error));
  }
  return std::move(turn.answer);
}

void Loop::equip(Turn& turn) {
  if (sandbox_ != nullptr) {
    sandbox_->warm_up();
    tools_ = workspace_tools(*sandbox_, catalogue_);
    notes_.clear();
    for (const McpServer& server : setup_.servers)
      notes_.push_back(add_mcp_tools(server, *sandbox_, turn.deadline, tools_));
    for (const action::SkillPointer& skill : options_.action_skills) {
      notes_.push_back(add_action_tools(skill, tools_));
      turn.record({.kind = Event::Kind::activation, .name = skill->manifest.name});
    }
    std::erase(notes_, "");
  }
  write_instructions(turn);
  if (auto tool = catalogue_.activation_tool()) tools_.insert(tools_.begin(), std::move(*tool));
  is_equipped_ = true;
}

void Loop::write_instructions(Turn& turn) {
  if (sandbox_ == nullptr && setup_.skills.empty()) return;
  const bool has_tools = !tools_.empty();
  // By running a skill alone, the user starts it, even if a model may not.
  const bool is_started = options_.are_skills_chosen && setup_.skills.size() == 1;
  nlohmann::json offered = nlohmann::json::array();
  std::vector<std::string> active;
  for (Catalogue::Entry& skill : catalogue_.entries()) {
    if (skill.is_offered ? !has_tools || options_.activates_all : is_started) {
      active.push_back(turn.activate(skill, has_tools));
    } else if (skill.is_offered) {
      offered.push_back({{"name", skill.placed.name}, {"description", skill.description}});
    }
  }
  instructions_ = trim(
      render_template("templates/agent/system.md", {{"has_tools", has_tools},
                                                    {"has_network", options_.has_network},
                                                    {"workspace", has_tools ? sandbox_->workspace() : ""},
                                                    {"is_chosen", is_started},
                                                    {"offered", offered},
                                                    {"active", active},
                                                    {"notes", notes_}}));
}

void Loop::take_steps(Turn& turn) {
  for (size_t step = 1;; ++step) {
    model::Reply reply = ask(turn);
    turn.answer.message = reply.message.text;
    if (!trim(reply.message.text).empty())
      turn.record({.kind = Event::Kind::assistant, .text = reply.message.text});
    if (!reply.cut_by.empty()) {
      if (options_.most_tokens > 0 && spent_ >= options_.most_tokens)
        throw out_of_tokens(options_.most_tokens);
      throw EarlyEnd{Ending::failed, formatted("the answer was cut short by {}", reply.cut_by),
                     "ask for less at a time, or choose another model"};
    }
    if (!reply.calls.empty() && step == setup_.most_steps) {
      throw EarlyEnd{Ending::limited, formatted("the model had not finished after {}", counted(step, "turn")),
                     "raise the limit with --max-turns"};
    }
    history_.push_back(std::move(reply.message));
    if (reply.calls.empty()) return;
    // Every call has a result from the start, so the conversation can go on even if this answer ends early.
    size_t result = history_.size();
    for (const model::ToolCall& call : reply.calls)
      history_.push_back(
          {.role = model::Message::Role::tool, .text = "Not run.", .answered = call, .is_error = true});
    for (; result < history_.size(); ++result) carry_out(history_[result], turn);
  }
}

model::Reply Loop::ask(Turn& turn) {
  if (options_.most_tokens > 0 && spent_ >= options_.most_tokens) throw out_of_tokens(options_.most_tokens);
  std::vector<model::Tool> definitions;
  for (const Tool& tool : tools_) definitions.push_back(tool.definition);
  try {
    model::Reply reply =
        model_->complete({.system = instructions_,
                          .messages = history_,
                          .tools = definitions,
                          .deadline = turn.deadline,
                          .most_output = options_.most_tokens > 0 ? options_.most_tokens - spent_ : 0,
                          .on_text = turn.listener.on_text,
                          .on_note = turn.listener.on_note});
    spent_ += reply.usage.total();
    *turn.answer.usage += reply.usage;
    turn.answer.model = reply.model.empty() ? options_.endpoint.name : reply.model;
    return reply;
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::no_tools || tools_.empty()) throw;
    if (setup_.skills.empty() && !options_.action_skills.empty())
      throw Failure(Failure::Kind::lasting, failure.what(),
                    "actions are tools: choose another model, or use `hone call`");
  }
  if (turn.listener.on_note) {
    turn.listener.on_note(formatted(
        "{} does not support tools, so it gets the skill inline, and cannot read files or run commands",
        options_.endpoint.label()));
  }
  tools_.clear();
  notes_.clear();
  write_instructions(turn);
  return ask(turn);
}

void Loop::carry_out(model::Message& result, Turn& turn) {
  const model::ToolCall& call = result.answered;
  if (has_passed(turn.deadline)) throw EarlyEnd{Ending::timed_out, "the time is up"};
  turn.record(
      {.kind = Event::Kind::tool_call, .name = call.name, .call_id = call.id, .arguments = call.arguments});
  const ToolOutput output = call_tool(tools_, call, turn.deadline);
  result.text = output.text;
  result.is_error = output.is_error;
  turn.record({.kind = Event::Kind::tool_result,
               .text = output.text,
               .call_id = call.id,
               .is_error = output.is_error});
  if (!output.activated.empty()) turn.record({.kind = Event::Kind::activation, .name = output.activated});
}

}  // namespace hone::agent
