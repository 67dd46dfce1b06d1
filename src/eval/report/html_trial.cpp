#include "eval/report/html_data.hpp"
#include "eval/trial/store.hpp"
#include "support/abridged.hpp"
#include "support/error.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_text_bytes = 20'000;
constexpr size_t most_list_bytes = 400'000;

Json text_json(std::string_view text) {
  const auto [head, omitted, tail] = abridged(text, most_text_bytes);
  if (omitted == 0) return printable_lines(head);
  return {{"head", printable_lines(head)}, {"omitted", omitted}, {"tail", printable_lines(tail)}};
}

// Takes items from both ends while there is room.
template <class Items, class Convert>
Json list_json(const Items& items, Convert convert) {
  Json head = Json::array();
  std::vector<Json> tail;
  size_t bytes = 0;
  while (head.size() + tail.size() < items.size() && bytes < most_list_bytes) {
    const bool is_head = head.size() <= tail.size();
    Json item = convert(items[is_head ? head.size() : items.size() - 1 - tail.size()]);
    bytes += wire_text(item).size();
    is_head ? head.push_back(std::move(item)) : tail.push_back(std::move(item));
  }
  if (const size_t omitted = items.size() - head.size() - tail.size()) head.push_back({{"gap", omitted}});
  for (; !tail.empty(); tail.pop_back()) head.push_back(std::move(tail.back()));
  return head;
}

Json checks_json(std::span<const Assertion> checks, std::span<const std::string_view> idle_checks) {
  return list_json(checks, [&](const Assertion& check) {
    const Status graded = check.passed ? Status::pass : Status::fail;
    Json entry = {{"status", name_of(check.skipped ? Status::skip : graded)},
                  {"text", text_json(check.text.empty() ? check.id : check.text)},
                  {"evidence", text_json(check.evidence)}};
    if (is_one_of(check.text, idle_checks)) entry["isIdle"] = true;
    return entry;
  });
}

// A lone judge is shown as a list of one.
Json judges_json(const Trial& trial, std::span<const std::string_view> idle_checks) {
  const auto judge_json = [&](const JudgeResult& judge) {
    return Json{{"id", printable(judge.id)},
                {"type", printable(judge.type)},
                {"status", name_of(judge.grading.status)},
                {"reason", text_json(judge.grading.reason)},
                {"assertions", checks_json(judge.grading.assertions, idle_checks)}};
  };
  if (!trial.judges.empty() || !trial.grading) return list_json(trial.judges, judge_json);
  return Json::array({judge_json({.grading = *trial.grading})});
}

Json turns_json(std::span<const TurnResult> turns) {
  return list_json(turns, [&](const TurnResult& turn) {
    return Json{{"number", &turn - turns.data() + 1}, {"content", text_json(turn.content)},
                {"isSimulated", turn.is_simulated},   {"response", text_json(turn.response)},
                {"status", printable(turn.status)},   {"reason", text_json(turn.reason)}};
  });
}

// Each argument apart, so that a command or a file reads as it was written rather than as JSON.
Json arguments_json(const std::string& text) {
  const Json arguments = parse_ordered_json(text);
  std::vector<std::pair<std::string, std::string>> pairs;
  if (arguments.is_object()) {
    for (const auto& [name, value] : arguments.items())
      pairs.emplace_back(name, value.is_string() ? value.get<std::string>() : wire_text(value));
  } else if (!text.empty()) {
    pairs.emplace_back("arguments", text);
  }
  return list_json(pairs, [](const auto& pair) {
    return Json{{"name", text_json(pair.first)}, {"value", text_json(pair.second)}};
  });
}

Json event_json(const agent::Event& event) {
  constexpr std::string_view kinds[] = {"user", "assistant", "call", "result", "activation", "error"};
  const bool is_call = event.kind == agent::Event::Kind::tool_call;
  const bool is_named = is_call || event.kind == agent::Event::Kind::activation;
  Json entry = {{"kind", kinds[static_cast<size_t>(event.kind)]},
                {"text", text_json(is_named ? event.name : event.text)}};
  if (!event.call_id.empty()) entry["id"] = event.call_id.substr(0, most_text_bytes);
  if (is_call) entry["arguments"] = arguments_json(event.arguments);
  if (event.is_error) entry["isError"] = true;
  return entry;
}

Json change_json(const FileChange& change) {
  return {{"kind", change_names[static_cast<size_t>(change.kind)]},
          {"path", printable(change.path)},
          {"size", change.size},
          {"patch", text_json(change.patch)}};
}

}  // namespace

Json page_spending(const Spending& spending) {
  Json fields = Json::object();
  if (spending.is_known) {
    const model::Usage& usage = spending.usage;
    fields["tokens"] = {{"input", usage.input}, {"cached", usage.cached}, {"output", usage.output}};
  }
  if (spending.cost) fields["cost"] = *spending.cost;
  return fields;
}

Json page_result(const Trial& trial, std::span<const std::string_view> idle_checks) {
  return {{"error", text_json(trial.error)},
          {"hint", text_json(trial.hint)},
          {"attempts", trial.attempts},
          {"exitCode", trial.exit_code},
          {"prompt", text_json(trial.prompt)},
          {"response", text_json(trial.response)},
          {"turns", trial.has_turns ? turns_json(trial.turns) : Json::array()},
          {"activated", list_json(trial.activated, text_json)},
          {"gates", checks_json(trial.gates, idle_checks)},
          {"judges", judges_json(trial, idle_checks)},
          {"milliseconds", trial.milliseconds},
          {"judgeMilliseconds", trial.judge_milliseconds},
          {"spent", page_spending(trial.spent)},
          {"judgeSpent", page_spending(trial.judge_spent)},
          {"model", text_json(trial.observed_model)},
          {"folder", text_json(trial.folder)}};
}

Json page_evidence(const Path& home, const Trial& trial) {
  if (trial.folder.empty()) return nullptr;
  try {
    const std::optional<Evidence> evidence = load_evidence(home, trial);
    if (!evidence)
      return {{"problem", "its files are not beside the result.json that this page was made from"}};
    return {{"transcript", list_json(evidence->transcript, event_json)},
            {"changes", list_json(evidence->changes, change_json)},
            {"areChangesWhole", evidence->are_changes_whole},
            {"stderr", text_json(evidence->errors)}};
  } catch (const Error& error) {
    // One damaged file should not cost the reader every other trial.
    return {{"problem", printable(error.what())}};
  }
}

}  // namespace hone::eval
