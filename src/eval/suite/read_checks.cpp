#include "eval/grade/patterns.hpp"
#include "eval/suite/readers.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

using Kind = Check::Kind;

// In order of precedence.
constexpr std::string_view matchers[] = {"output_contains",
                                         "output_matches",
                                         "exit_code",
                                         "tool_called",
                                         "files_exist",
                                         "files_not_exist",
                                         "turn_response_contains",
                                         "turn_response_not_contains",
                                         "tool_called_in_turn",
                                         "tool_not_called_in_turn",
                                         "skill_activated"};

std::vector<std::string> workspace_paths(const Field& list) {
  std::vector<std::string> paths;
  for (const Field& item : list.items()) paths.push_back(workspace_path(item, item.text()));
  return paths;
}

// Those that are written alike as a gate and as a rule.
std::optional<Check> shared_check(std::string_view name, const Field& field) {
  if (name == "exit_code")
    return Check{.kind = Kind::exit_code, .exit_code = static_cast<int>(field.number())};
  if (name == "files_exist") return Check{.kind = Kind::files_exist, .all = workspace_paths(field)};
  if (name == "files_not_exist") return Check{.kind = Kind::files_exist, .none = workspace_paths(field)};
  if (name == "skill_activated") return Check{.kind = Kind::skill_activated, .is_wanted = field.flag()};
  return std::nullopt;
}

Check rule_of(std::string_view name, const Field& field) {
  if (auto check = shared_check(name, field)) return *check;
  if (name.starts_with("tool_")) {
    // skilled's guides write an MCP tool so, though no transcript does.
    const std::string tool = field["name"].text();
    return {.kind = Kind::tool_called,
            .subject = contains(tool, "::") ? "mcp__" + replace_all(tool, "::", "__") : tool,
            .arguments = field["args"].json(),
            .turn = field["turn"].count(),
            .is_wanted = name != "tool_not_called_in_turn"};
  }
  if (name.starts_with("turn_")) {
    return {.all = field["contains_all"].texts(),
            .any = field["contains_any"].texts(),
            .none = field["not_contains"].texts(),
            .turn = field["turn"].count()};
  }
  const Kind kind = name == "output_matches" ? Kind::matches : Kind::contains;
  for (const char* list : {"all", "any", "not"}) {
    if (kind == Kind::matches) std::ranges::for_each(field[list].items(), check_pattern);
  }
  return {
      .kind = kind, .all = field["all"].texts(), .any = field["any"].texts(), .none = field["not"].texts()};
}

bool lists_nothing(const Check& check) {
  const bool takes_lists =
      check.kind == Kind::contains || check.kind == Kind::matches || check.kind == Kind::files_exist;
  return takes_lists && check.all.empty() && check.any.empty() && check.none.empty();
}

}  // namespace

void check_pattern(const Field& field) {
  try {
    go_pattern(field.text());
  } catch (const Error& error) {
    throw field.error(error.what(), "write a regular expression in Go's syntax");
  }
}

std::vector<Check> read_gates(const Field& expect, Reading reading) {
  std::vector<Check> gates;
  const auto add = [&](const char* name, Check check) {
    check.name = name;
    if (!lists_nothing(check)) gates.push_back(std::move(check));
  };
  for (const std::string& text : expect["must_contain"].texts()) add("must_contain", {.all = {text}});
  add("must_contain_any", {.any = expect["must_contain_any"].texts()});
  for (const std::string& text : expect["must_not_contain"].texts())
    add("must_not_contain", {.none = {text}});
  for (const char* name : {"exit_code", "files_exist", "files_not_exist", "skill_activated"}) {
    if (expect[name]) add(name, shared_check(name, expect[name]).value_or(Check()));
  }
  for (const Field& entry : expect["file_contains"].items()) {
    add("file_contains", {.kind = Kind::file_contains,
                          .all = {entry["content"].text()},
                          .subject = workspace_path(entry["path"], entry["path"].text())});
  }
  if (const Field golden = expect["golden_file"]; !golden.text().empty()) {
    const Path file = reading.suite.own_files.emplace_back(reading.places.file(golden));
    add("golden_file", {.kind = Kind::equals, .all = {read_edited_file(file)}, .subject = golden.text()});
  }
  return gates;
}

Check read_rule(const Field& entry) {
  std::optional<Check> rule;
  for (const std::string_view name : matchers) {
    if (!entry[name]) continue;
    if (rule) {
      entry[name].warn(formatted("only `{}` of this entry counts", rule->name),
                       "start each matcher with its own `-`");
      continue;
    }
    rule = rule_of(name, entry[name]);
    rule->name = name;
    if (lists_nothing(*rule)) throw entry[name].error(formatted("`{}` lists nothing to look for", name));
  }
  if (!rule) throw entry.error("this rule has no matcher", suggestion("", matchers));
  return *rule;
}

Check read_condition(const Field& condition) {
  return {.name = "post_condition",
          .all = condition["must_contain_all"].texts(),
          .any = condition["must_contain_any"].texts(),
          .none = condition["must_not_contain"].texts()};
}

}  // namespace hone::eval
