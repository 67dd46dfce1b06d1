#include "agent/adapters/session.hpp"

#include <charconv>

#include "agent/diagnosis.hpp"
#include "sandbox/output.hpp"
#include "support/error.hpp"
#include "support/event_stream.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

constexpr size_t usual_longest_event = size_t{16} << 20U;
constexpr size_t most_errors = size_t{64} << 10U;
constexpr size_t telling_lines = 3;

size_t limit_named(const EngineSettings& settings, const std::string& name, size_t usual) {
  const auto found = settings.kwargs.find(name);
  if (found == settings.kwargs.end()) return usual;
  const std::string& text = found->second;
  size_t limit = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), limit).ptr == text.data() + text.size() &&
      limit > 0)
    return limit;
  throw Error(ErrorCode::usage, formatted("the engine's `kwargs.{}` is not a number of bytes", name));
}

// The end of stderr, without its colours.
std::string last_words(std::string_view errors) {
  static const Regex colour(R"(\e\[[\d;]*m)");
  std::vector<Edit> cuts;
  for (const Match& match : colour.find_all(errors)) cuts.push_back({.range = match.range});
  const std::string plain = apply_edits(errors, cuts);
  const std::vector<std::string_view> lines = split(plain, "\r\n");
  return join(std::span(lines).last(std::min(lines.size(), telling_lines)), " ");
}

}  // namespace

Answer Session::say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) {
  Recorder recorder(adapter_.speaker(), setup_, listener);
  const std::unique_lock login = adapter_.await_login(deadline);
  sandbox::Command command = prepare();
  command.input = join(messages, "\n\n");
  command.deadline = deadline;
  for (const PlacedSkill& skill : setup_.skills) {
    if (invokes(command.input, skill)) recorder.activate(skill.name);
  }
  if (!recorder.has_ended()) judge(run(std::move(command), recorder), recorder);
  return std::move(recorder.answer);
}

sandbox::Result Session::run(sandbox::Command command, Recorder& recorder) {
  const size_t longest = limit_named(adapter_.settings(), "max_jsonl_record_bytes", usual_longest_event);
  const size_t most_bytes = limit_named(adapter_.settings(), "max_jsonl_output_bytes", sandbox::flood_size);
  LineReader events(longest, [&](std::string_view line) {
    if (const nlohmann::json event = parse_json(line); event.is_object() && !recorder.has_ended())
      read_event(event, recorder);
  });
  LineReader errors(longest, [&](std::string_view line) { read_error_line(line, recorder); });
  size_t received = 0;
  const auto feed = [&](LineReader& reader, std::string_view bytes) {
    try {
      reader.feed(bytes);
    } catch (const Error& error) {
      recorder.end(Ending::failed, formatted("cannot be followed: {}", error.what()));
    }
    received += bytes.size();
    if (received > most_bytes) recorder.end(Ending::failed, "wrote over " + size_text(most_bytes));
    return !recorder.has_ended();
  };
  command.most_output = most_errors;
  command.on_output = [&](std::string_view bytes) { return feed(events, bytes); };
  command.on_errors = [&](std::string_view bytes) { return feed(errors, bytes); };
  sandbox::Result result = sandbox_.run(command);
  events.finish();
  return result;
}

void Session::judge(const sandbox::Result& result, Recorder& recorder) {
  Answer& answer = recorder.answer;
  answer.errors = result.errors;
  answer.exit_code = result.exit_code;
  if (result.timed_out)
    return recorder.end(Ending::timed_out, "did not finish in time", "raise `timeout_seconds`");
  if (!conclude(result, recorder) || result.exit_code != 0) {
    const std::string words = last_words(result.errors);
    return recorder.fail(0, formatted("it exited with {} before its answer was whole{}{}", result.exit_code,
                                      words.empty() ? "" : ": ", words));
  }
  // A notice of a limit can come as an ordinary reply. That no model wrote it gives it away.
  if (answer.usage && answer.usage->output == 0 && diagnose(0, answer.message) == Cause::spending)
    recorder.fail(0, std::string(answer.message));
}

std::string Session::put_in_home(std::string path, std::string content) const {
  std::string whole = path_in(sandbox_.home(), path);
  sandbox_.put(sandbox_.home(), {{std::move(path), std::move(content)}});
  return whole;
}

model::Usage Session::usage_since_last(const model::Usage& totals) {
  const model::Usage before = std::exchange(totals_, totals);
  const bool has_grown =
      totals.input >= before.input && totals.cached >= before.cached && totals.output >= before.output;
  if (!has_grown) return totals;
  return {totals.input - before.input, totals.cached - before.cached, totals.output - before.output};
}

std::string text_of_content(const nlohmann::json& content) {
  if (!content.is_array()) return content.is_null() ? "" : as_text(content);
  std::vector<std::string> parts;
  for (const nlohmann::json& part : content)
    parts.push_back(part.contains("text") ? text_at(part, "text") : formatted("[{}]", text_at(part, "type")));
  return join(parts, "\n");
}

Json mcp_servers_json(std::span<const McpServer> servers) {
  Json all = Json::object();
  for (const McpServer& server : servers) {
    if (server.command.empty()) {
      all[server.name] = {{"type", "http"}, {"url", server.url}, {"headers", server.headers}};
    } else {
      all[server.name] = {{"command", server.command[0]},
                          {"args", Words(server.command.begin() + 1, server.command.end())},
                          {"env", server.variables}};
    }
  }
  return all;
}

}  // namespace hone::agent
