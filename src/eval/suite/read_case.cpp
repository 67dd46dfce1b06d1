#include "eval/suite/readers.hpp"
#include "eval/trial/capture.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

constexpr size_t longest_id = 200;

// It becomes the name of a folder, beside the files of a report.
std::string read_id(const Field& field, const Path& file) {
  std::string id = field.text().empty() ? file.stem().native() : field.text();
  const bool is_unsafe = contains_any(id, "/ \\ ..") || id.starts_with('.') || printable(id) != id;
  const bool is_taken = is_one_of(Path(id).stem().native(), {"result", "report", "benchmark", "run"}) &&
                        is_one_of(extension_of(id), {".json", ".md", ".xml", ".html"});
  if (is_unsafe || is_taken || id.size() > longest_id)
    throw field.error("this id cannot be the name of a folder",
                      "leave out /, \\, .. and a first dot, and keep it under 200 bytes");
  return id;
}

Capture read_capture(const Field& field) {
  Capture capture{field["variable"].text(), field["pattern"].text(), field["jsonpath"].text()};
  if (capture.pattern.empty() == capture.json_path.empty())
    throw field.error("a capture needs either `pattern` or `jsonpath`");
  try {
    check_capture(capture);
  } catch (const Error& error) {
    throw field[capture.pattern.empty() ? "jsonpath" : "pattern"].error(error.what(), error.hint());
  }
  return capture;
}

Turn read_turn(const Field& field, const Case& subject) {
  Turn turn{.content = field["content"].text(),
            .respond = field["respond"].text(),
            .timeout = field["timeout_seconds"].seconds()};
  if (trim(turn.content).empty() == trim(turn.respond).empty())
    throw field.error("a turn needs either `content` or `respond`");
  if (!turn.respond.empty() && subject.scenario.empty())
    throw field["respond"].error("`respond` needs a `user_simulator.scenario`");
  if (const Field condition = field["post_condition"]) {
    turn.condition = read_condition(condition);
    turn.skips_on_failure = condition["on_fail"].text() == "skip_remaining";
  }
  std::ranges::transform(field["capture"].items(), std::back_inserter(turn.captures), read_capture);
  return turn;
}

// Otherwise this would show only after the earlier turns were paid for.
void warn_of_unknown_slots(const Field& turns, const Case& subject) {
  sandbox::Variables captured;
  for (size_t index = 0; const Field& field : turns.items()) {
    const Turn& turn = subject.turns[index++];
    try {
      with_captures(turn.content + turn.respond, captured);
    } catch (const Error& error) {
      field.warn(error.what(), "add it to an earlier turn's `capture`");
    }
    for (const Capture& capture : turn.captures) captured[capture.variable] = "";
  }
}

void read_input(const Field& input, Case& subject) {
  const std::string prompt = input["prompt"].text();
  subject.has_turns = !input["turns"].items().empty();
  if (subject.has_turns == !trim(prompt).empty())
    throw input.error("`input` needs either `prompt` or `turns`");
  if (!subject.has_turns) subject.turns.push_back({.content = prompt});
  for (const Field& turn : input["turns"].items()) subject.turns.push_back(read_turn(turn, subject));
  warn_of_unknown_slots(input["turns"], subject);
  if (subject.turns.size() > subject.most_turns) {
    throw input["turns"].error(
        formatted("there are {} turns, and `max_turns` is {}", subject.turns.size(), subject.most_turns),
        "raise `constraints.max_turns`");
  }
}

GitContext read_git(const Field& field, Reading reading) {
  const auto word = [](const Field& value) {
    if (value.text().starts_with('-')) throw value.error("git would take this for an option");
    return value.text();
  };
  GitContext git{.init = field["init"].flag(), .checkout = word(field["checkout"])};
  for (const Field& remote : field["remotes"].items())
    git.remotes.emplace_back(word(remote["name"]), word(remote["url"]));
  if (!git.init && !git.remotes.empty()) field["remotes"].warn("remotes are added only with `init: true`");
  const std::string patch = field["apply_diff"].text();
  if (patch.empty()) return git;
  git.patch = contains(patch, "\n") ? patch : read_edited_file(reading.places.file(field["apply_diff"]));
  if (!git.patch.ends_with('\n')) git.patch += '\n';
  return git;
}

void read_context(const Field& context, Reading reading, Case& subject) {
  if (const Field fixture = context["repo_fixture"]; !fixture.text().empty()) {
    subject.fixture = reading.places.folder(fixture);
    if (is_within(reading.suite.file, subject.fixture) || is_within(subject.file, subject.fixture))
      throw fixture.error("this folder holds the suite, whose answers the agent would see",
                          "use one of its own, such as evals/fixtures/NAME");
  }
  subject.git = read_git(context["git"], reading);
  for (const auto& [path, content] : context["files"].variables()) {
    const std::string plain = workspace_path(context["files"][path], path);
    if (plain.empty()) throw context["files"].error("a file needs a name");
    subject.files.push_back({plain, content});
  }
}

void merge_gates(std::vector<Check>& gates, const std::vector<Check>& own) {
  for (const Check& gate : own) {
    if (is_one_of(gate.name, {"exit_code", "golden_file", "skill_activated"}))
      std::erase_if(gates, [&](const Check& other) { return other.name == gate.name; });
    if (std::ranges::find(gates, gate) == gates.end()) gates.push_back(gate);
  }
}

void merge_servers(const Field& mcp, Reading reading, std::vector<McpFixture>& servers) {
  for (McpFixture& own : read_servers(mcp, reading)) {
    if (!own.is_mocked) throw mcp.error("a case may have only mocked servers", "put a real one in eval.yaml");
    std::erase_if(servers, [&](const McpFixture& other) { return other.server.name == own.server.name; });
    servers.push_back(std::move(own));
  }
}

// Any agent that finishes exits with 0.
bool checks_something(const Case& subject) {
  const auto has_teeth = [](const Judge& judge) {
    return judge.kind != Judge::Kind::rule_based || !judge.success.empty() || !judge.failure.empty();
  };
  return std::ranges::any_of(subject.gates,
                             [](auto& gate) { return gate.name != "exit_code" || gate.exit_code != 0; }) ||
         std::ranges::any_of(subject.judges, has_teeth) ||
         std::ranges::any_of(subject.turns, [](const Turn& turn) { return turn.condition.has_value(); });
}

}  // namespace

Case read_case(const Document& document, const Case& defaults, Reading reading) {
  document.check("case");
  const Field root = document.root();
  Case subject = defaults;
  subject.file = document.path();
  subject.id = read_id(root["id"], subject.file);
  subject.title = root["title"].text();
  subject.tag = root["tag"].text();
  subject.is_holdout = root["holdout"].flag();
  subject.scenario = root["user_simulator"]["scenario"].text();
  subject.timeout = root["constraints"]["timeout_seconds"].seconds(defaults.timeout);
  subject.most_turns = root["constraints"]["max_turns"].count(defaults.most_turns);
  read_input(root["input"], subject);
  read_context(root["context"], reading, subject);
  merge_gates(subject.gates, read_gates(root["expect"], reading));
  read_judges(root, reading, subject);
  merge_servers(root["mcp"], reading, subject.servers);
  std::ranges::move(root["collect_artifacts"].texts(), std::back_inserter(subject.artifacts));
  if (!checks_something(subject))
    root["id"].warn(formatted("the case `{}` checks nothing, so any answer passes", subject.id),
                    "add `expect` or a `judge`");
  return subject;
}

void add_case(Suite& suite, BrokenCase& identity, const std::function<Case()>& read) {
  const size_t warnings = suite.warnings.size();
  try {
    Case subject = read();
    identity.is_holdout = subject.is_holdout;
    (subject.is_holdout ? suite.holdouts : suite.cases).push_back(std::move(subject));
  } catch (const Error& error) {
    identity.problem = error.diagnostic().value_or(
        Diagnostic{.path = suite.file, .message = error.what(), .hint = error.hint()});
    suite.broken.push_back(identity);
  }
  if (!identity.is_holdout) return;
  // A warning would show the line that it is about.
  for (Diagnostic& warning : std::span(suite.warnings).subspan(warnings))
    warning.span = {.line = warning.span.line};
}

}  // namespace hone::eval
