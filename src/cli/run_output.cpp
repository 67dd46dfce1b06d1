#include "cli/run_output.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using agent::Event;

constexpr size_t longest_activity = 160;

std::string call_in_words(const Event& call) {
  const nlohmann::json arguments = parse_json(call.arguments);
  if (call.name == "run_command") return "$ " + text_at(arguments, "command");
  if (call.name == "read_file") return "read " + text_at(arguments, "path");
  if (call.name == "write_file") return "write " + text_at(arguments, "path");
  return call.name == "activate_skill" ? "" : call.name + " " + call.arguments;
}

// A failed command's last words say the most.
std::string failure_in_words(std::string_view output) {
  const std::vector<std::string_view> lines = split(output, "\r\n");
  return "  failed: " + join(std::span(lines).last(std::min<size_t>(lines.size(), 2)), " ");
}

std::string activity_of(const Event& event) {
  if (event.kind == Event::Kind::activation) return "using the skill " + event.name;
  if (event.kind == Event::Kind::tool_call) return call_in_words(event);
  return event.kind == Event::Kind::tool_result && event.is_error ? failure_in_words(event.text) : "";
}

std::optional<Error> failure_of(const agent::Answer& answer) {
  if (answer.ending == agent::Ending::completed) return std::nullopt;
  if (answer.ending == agent::Ending::timed_out)
    return Error(ErrorCode::limit, answer.problem, "allow longer with --timeout");
  return Error(answer.ending == agent::Ending::limited ? ErrorCode::limit : ErrorCode::unreachable,
               answer.problem, answer.hint);
}

}  // namespace

std::optional<Error> RunOutput::exchange(agent::Conversation& conversation,
                                         std::span<const std::string> messages, Deadline deadline) {
  ++turns_;
  for (const std::string& message : messages)
    transcript_.push_back({.kind = Event::Kind::user, .text = message, .turn = turns_});
  console_.flush();
  agent::Answer answer = conversation.say(messages, deadline,
                                          {.on_event =
                                               [&](const Event& event) {
                                                 show_event(event);
                                                 return true;
                                               },
                                           .on_text = [&](std::string_view text) { show_text(text); },
                                           .on_note =
                                               [&](std::string_view text) {
                                                 console_.note(text);
                                                 console_.flush();
                                               }});
  end_line();
  for (Event& event : answer.events) transcript_.emplace_back(std::move(event)).turn = turns_;
  usage_ += answer.usage.value_or(model::Usage());
  answer_ = answer.message;
  if (answer.ending == agent::Ending::completed && trim(answer_).empty())
    console_.warn("the model's answer is empty");
  std::optional<Error> failure = failure_of(answer);
  if (failure) console_.error_text(*failure);
  return failure;
}

void RunOutput::show_text(std::string_view text) {
  if (console_.json) return;
  console_.out.write(printable_lines(text));
  console_.out.flush();
  is_in_line_ = !text.ends_with('\n');
  if (console_.out.has_no_reader()) throw ReaderGone();
}

void RunOutput::show_event(const Event& event) {
  end_line();
  if (console_.out.has_no_reader()) throw ReaderGone();
  const std::string activity = activity_of(event);
  if (activity.empty()) return;
  console_.err.line(
      console_.err.paint(Color::dim, shortened(join(split(activity, "\r\n"), " ⏎ "), longest_activity)));
  console_.err.flush();
}

void RunOutput::end_line() {
  if (std::exchange(is_in_line_, false)) console_.out.line("");
  console_.out.flush();
}

Exit RunOutput::finish(const std::optional<Error>& failure, const std::optional<Path>& workdir) {
  if (console_.json) {
    Json document = failure ? error_fields(*failure) : Json{{"ok", true}};
    document.update(
        {{"answer", answer_},
         {"model", model_},
         {"activated", agent::activated_skills(transcript_)},
         {"usage",
          {{"inputTokens", usage_.input}, {"cachedTokens", usage_.cached}, {"outputTokens", usage_.output}}},
         {"workdir", workdir ? Json(workdir->native()) : Json()},
         {"transcript", agent::transcript_json(transcript_)}});
    console_.document(document);
  }
  return failure ? Exit::could_not : Exit::yes;
}

}  // namespace hone::cli
