#include "eval/suite/evals_json.hpp"

#include "eval/suite/readers.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

using Entry = nlohmann::json;

std::string first_text(const Entry& entry, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (!value_at(entry, key).is_null() && !as_text(value_at(entry, key)).empty())
      return as_text(value_at(entry, key));
  }
  return "";
}

// One text alone counts as a list of one.
Entry list_at(const Entry& entry, std::string_view key) {
  const Entry& value = value_at(entry, key);
  return value.is_array() || value.is_null() ? value : Entry::array({value});
}

// Null for an assertion that only a model can judge.
Json rule_of(const Entry& assertion) {
  const std::string type = text_at(assertion, "type");
  const bool is_negative = type.starts_with("not_");
  if (!is_one_of(type.substr(is_negative ? 4 : 0), {"contains", "contains_phrase", "contains_pattern"}))
    return {};
  for (const std::string_view key : {"pattern", "phrase", "value"}) {
    const std::string text = text_at(assertion, key);
    const bool is_pattern = key == "pattern" || type.ends_with("_pattern");
    if (!text.empty())
      return {{is_pattern ? "output_matches" : "output_contains", {{is_negative ? "not" : "all", {text}}}}};
  }
  return {};
}

void add_judges(const Entry& entry, Json& subject) {
  Json criteria;
  Json rules;
  for (const char* key : {"expectations", "assertions", "expected_behavior"}) {
    for (const Entry& item : list_at(entry, key)) {
      const Json rule = rule_of(item);
      const std::string text = first_text(item, {"text", "description", "name"});
      if (!rule.is_null()) rules.push_back(rule);
      if (rule.is_null()) criteria.push_back(text.empty() ? as_text(item) : text);
    }
  }
  for (const Entry& item : list_at(entry, "must_not"))
    criteria.push_back("The agent does not do this: " + as_text(item));
  const std::string reference = first_text(entry, {"expected_output", "ground_truth"});
  if (criteria.empty() && rules.empty() && !reference.empty())
    criteria.push_back("The result is as the reference describes.");
  Json by_model = {{"type", "agent_judge"}, {"criteria", criteria}};
  if (!reference.empty()) by_model["reference"] = reference;
  Json by_rules = {{"type", "rule_based"}, {"success", rules}};
  if (!criteria.empty() && !rules.empty()) {
    by_rules["id"] = "rules";
    by_model["id"] = "criteria";
    subject["judges"] = {by_rules, by_model};
  } else if (!criteria.empty() || !rules.empty()) {
    subject["judge"] = rules.empty() ? by_model : by_rules;
  }
}

void add_activation(const Entry& entry, std::string_view skill_name, Json& subject) {
  if (value_at(entry, "should_trigger").is_boolean()) {
    subject["expect"]["skill_activated"] = is_true_at(entry, "should_trigger");
  } else if (entry.contains("expected_skill") &&
             (entry["expected_skill"].is_null() || text_at(entry, "expected_skill") == skill_name)) {
    subject["expect"]["skill_activated"] = !entry["expected_skill"].is_null();
  }
}

Json convert_case(const Entry& entry, size_t number, std::string_view skill_name) {
  const Entry id = first_text(entry, {"id"}).empty() ? Entry(number) : entry["id"];
  std::string prompt = first_text(entry, {"prompt", "question", "task", "query"});
  std::vector<std::string> files;
  for (const Entry& file : list_at(entry, "files")) files.push_back(as_text(file));
  if (!prompt.empty() && std::ranges::any_of(files, [&](auto& file) { return !contains(prompt, file); }))
    prompt += "\n\nInput files: " + join(files, ", ");
  Json subject = {{"id", id.is_string() ? replace_all(as_text(id), "/", "-") : "case-" + as_text(id)}};
  if (const std::string title = first_text(entry, {"name", "title"}); !title.empty())
    subject["title"] = title;
  if (is_true_at(entry, "holdout")) subject["holdout"] = true;
  subject["input"]["prompt"] = prompt;
  add_activation(entry, skill_name, subject);
  add_judges(entry, subject);
  subject["files"] = files;
  return subject;
}

// The collections have many keys of their own, so only one that is meant for a list of checks is refused.
void refuse_mistyped_keys(const Entry& entry, const Path& file) {
  constexpr std::string_view lists[] = {"expectations", "assertions", "expected_behavior"};
  for (const auto& member : entry.items()) {
    const std::optional<std::string_view> meant = closest_match(member.key(), lists);
    if (meant && !entry.contains(*meant))
      throw Error(Diagnostic{.path = file,
                             .message = formatted("unknown key `{}`", member.key()),
                             .hint = suggestion(member.key(), lists)});
  }
}

// Some collections start their paths from evals/.
void read_inputs(const Document& list, const Places& places, Case& subject) {
  for (const Field& file : list.root().items()) {
    const bool is_in_evals =
        !is_taken(places.root() / file.text()) && is_taken(list.path().parent_path() / file.text());
    const Places from = is_in_evals ? places.starting_from(list.path().parent_path()) : places;
    const std::string path = workspace_path(file, file.text());
    subject.inputs.emplace_back(path, is_folder(from.root() / path) ? from.folder(file) : from.file(file));
    if (is_within(list.path(), subject.inputs.back().second))
      throw file.error("the agent would see the suite's answers");
  }
}

}  // namespace

std::vector<Json> convert_evals_json(const Path& file, std::string_view skill_name) {
  const Entry document = read_json_file(file);
  Entry entries =
      document.is_array() ? document : value_at(document, document.contains("evals") ? "evals" : "cases");
  if (!first_text(document, {"prompt", "question"}).empty()) entries = Entry::array({document});
  if (!entries.is_array() || entries.empty()) {
    throw Error(Diagnostic{.path = file,
                           .message = "this file has no cases",
                           .hint = R"(write it as {"evals": [{"id", "prompt", "expectations"}]})"});
  }
  std::vector<Json> cases;
  for (const Entry& entry : entries) {
    refuse_mistyped_keys(entry, file);
    cases.push_back(convert_case(entry, cases.size() + 1, skill_name));
  }
  return cases;
}

void read_evals_json(Reading reading) {
  Suite& suite = reading.suite;
  use_default_engine(suite);
  for (Json& converted : convert_evals_json(suite.file, suite.skill_name)) {
    BrokenCase identity{.id = converted["id"], .is_holdout = converted.contains("holdout")};
    add_case(suite, identity, [&] {
      const std::string label = formatted("in the case `{}`: ", identity.id);
      const Document inputs(suite.file, converted["files"], label, suite.warnings);
      if (trim(view_at(converted["input"], "prompt")).empty())
        throw inputs.root().error("there is no `prompt`");
      converted.erase("files");
      Case subject = read_case(Document(suite.file, converted, label, suite.warnings), plain_case(), reading);
      read_inputs(inputs, reading.places, subject);
      return subject;
    });
  }
}

}  // namespace hone::eval
