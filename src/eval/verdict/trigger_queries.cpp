#include "eval/verdict/trigger_queries.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

constexpr const char* form = R"([{"query": "...", "should_trigger": true}, ...])";

Error invalid(const Path& file, const std::string& cause) {
  return {ErrorCode::invalid_input, formatted("{}: {}", display(file), cause),
          formatted("write it as {}", form)};
}

}  // namespace

Path find_trigger_queries(const Path& skill) {
  for (const Path& folder : {skill / "evals", skill}) {
    for (const char* name : {"eval_queries.json", "trigger_evals.json", "triggers.json"})
      if (is_file(folder / name)) return folder / name;
  }
  throw Error(ErrorCode::not_found, formatted("there is no {}", display(skill / "evals/eval_queries.json")),
              formatted("write it as {}, or name a file with --queries", form));
}

std::vector<TriggerQuery> read_trigger_queries(const Path& file) {
  const nlohmann::json document = read_json_file(file);
  if (!document.is_array() || document.empty()) throw invalid(file, "this is no list of queries");
  std::vector<TriggerQuery> queries;
  std::map<std::string, bool> seen;
  size_t number = 0;
  for (const nlohmann::json& entry : document) {
    const TriggerQuery query{.text = text_at(entry, "query"),
                             .should_trigger = is_true_at(entry, "should_trigger")};
    ++number;
    if (trim(query.text).empty()) throw invalid(file, formatted("entry {} has no `query`", number));
    if (!value_at(entry, "should_trigger").is_boolean())
      throw invalid(file, formatted("`should_trigger` of entry {} is not true or false", number));
    const auto [earlier, is_new] = seen.try_emplace(query.text, query.should_trigger);
    if (is_new) queries.push_back(query);
    if (earlier->second == query.should_trigger) continue;
    throw Error(
        ErrorCode::invalid_input,
        formatted("{}: `{}` both should and should not trigger", display(file), shortened(query.text)),
        formatted("remove entry {}, or the earlier one", number));
  }
  return queries;
}

}  // namespace hone::eval
