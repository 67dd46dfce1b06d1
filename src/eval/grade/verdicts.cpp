#include "eval/grade/briefing.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"

// A judge's reply is read strictly. One that quotes the agent could otherwise be graded by the quotation.
namespace hone::eval {
namespace {

void require(bool holds, const std::string& complaint) {
  if (!holds) throw Error(ErrorCode::invalid_input, complaint);
}

std::string_view without_fence(std::string_view reply) {
  static const Regex fence(R"((?si)^```(?:json)?[ \t]*\r?\n(.*?)^```[ \t]*\r?$)");
  const std::optional<Match> match = trim(reply).starts_with('{') ? std::nullopt : fence.find(reply);
  if (!match) return reply;
  for (const std::string_view around : {reply.substr(0, match->range.begin), reply.substr(match->range.end)})
    require(!contains(around, "\"results\""), "it has more than one object of results");
  return match->groups[0].in(reply);
}

// The same however it is laid out or quoted.
std::string letters_of(std::string_view text) {
  std::string letters = replace_all(text, "\\n", "");
  std::erase_if(letters, std::not_fn(is_alphanumeric));
  return letters;
}

bool is_quotation(std::string_view text, const Briefing& briefing) {
  const std::string letters = letters_of(text);
  const auto holds_it = [&](std::string_view shown) {
    return contains(shown, "criterion_id") && contains(letters_of(shown), letters);
  };
  return holds_it(briefing.prompt) || std::ranges::any_of(briefing.files, holds_it, &TreeFile::content);
}

size_t count_written_keys(std::string_view text) {
  size_t keys = 0;
  std::ignore = nlohmann::json::parse(
      text, [&](int /*depth*/, nlohmann::json::parse_event_t event, nlohmann::json& /*value*/) {
        keys += event == nlohmann::json::parse_event_t::key ? 1 : 0;
        return true;
      });
  return keys;
}

Assertion read_verdict(const nlohmann::json& result) {
  const std::string id = text_at(result, "criterion_id");
  const std::vector<std::string> evidence = texts_at(result, "evidence");
  const std::vector<std::string> failures = texts_at(result, "failures");
  require(result.size() == 4 && value_at(result, "passed").is_boolean() &&
              value_at(result, "failures").is_array(),
          "each result must have exactly criterion_id, passed, evidence and failures");
  require(!trim(join(evidence, "")).empty(), formatted("`evidence` of {} is empty", id));
  const bool passed = is_true_at(result, "passed");
  require(passed == failures.empty(), formatted("`failures` of {} must be empty exactly when it passed", id));
  return {.id = id,
          .passed = passed,
          .evidence = join(failures, "\n") + (passed ? "" : "\n") + join(evidence, "\n")};
}

}  // namespace

std::vector<Assertion> read_verdicts(std::string_view reply, std::span<const std::string> criteria,
                                     const Briefing& briefing) {
  const std::string_view text = without_fence(reply);
  const nlohmann::json document = parse_json(text);
  require(document.size() == 1 && value_at(document, "results").is_array(),
          "it is not one JSON object with only `results`");
  require(!is_quotation(text, briefing), "it only repeats the example or the evidence, and must be your own");
  std::vector<Assertion> given;
  std::ranges::transform(items_at(document, "results"), std::back_inserter(given), read_verdict);
  require(count_written_keys(text) == 1 + (4 * given.size()),
          "a key is repeated, or a list holds more than text");
  require(given.size() == criteria.size(),
          formatted("it has {}, for {} to judge", counted(given.size(), "result"), criteria.size()));
  std::vector<Assertion> assertions;
  for (const std::string& criterion : criteria) {
    const std::string id = formatted("criterion-{}", assertions.size() + 1);
    const auto found = std::ranges::find(given, id, &Assertion::id);
    require(found != given.end(), formatted("it has no result for {}", id));
    assertions.emplace_back(*found).text = criterion;
  }
  return assertions;
}

}  // namespace hone::eval
