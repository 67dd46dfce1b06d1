#include "agent/engines.hpp"
#include "eval/suite/readers.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::eval {
namespace {

// Other tools call their files eval.yaml too.
void refuse_other_schemas(const Field& root) {
  constexpr std::pair<std::string_view, std::string_view> marks[] = {
      {"scenarios", "skill-validator, from dotnet/skills"},
      {"stimuli", "Vally"},
      {"prompts", "promptfoo"},
      {"tasks", "skillgrade or waza"}};
  for (const auto& [key, tool] : marks) {
    if (root["schema_version"] || !root[key]) continue;
    throw root[key].error(formatted("this is a suite for {}, which hone does not read", tool),
                          "hone reads skilled's `schema_version: v1alpha1`, and evals.json");
  }
}

// A fault that is found by other code is shown at the field that it is about.
void checked_at(const Field& field, const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    throw field.error(error.what(), error.hint());
  }
}

Environment read_environment(const Field& field) {
  Environment environment{.sandbox = {.backend = backend_named(field["type"].text()),
                                      .has_network = field["network_policy"].text() != "deny_all",
                                      .variables = field["env"].variables(),
                                      .image = field["image"].text(),
                                      .workspace_mount = field["workspace_mount"].text("/workspace"),
                                      .entrypoint = field["entrypoint"].texts(),
                                      .sandbox_template = field["sandbox_template"].text(),
                                      .use_server_proxy = field["use_server_proxy"].flag(),
                                      .ready_timeout = field["ready_timeout_seconds"].seconds(),
                                      .lifetime = field["sandbox_timeout_seconds"].seconds(),
                                      .metadata = field["metadata"].variables(),
                                      .kwargs = field["kwargs"].variables()},
                          .network_policy = field["network_policy"].text()};
  if (environment.network_policy == "allow_declared")
    environment.sandbox.allowed_egress = field["allowed_egress"].texts();
  for (const Field& step : field["setup_steps"].items())
    environment.setup_steps.push_back(step["run"].text());
  checked_at(field, [&] { check_environment(environment); });
  return environment;
}

agent::CustomSettings read_custom(const Field& field) {
  const Field local = field["local"];
  const Field http = field["http"];
  agent::CustomSettings custom{.is_http = field["transport"].text() == "http",
                               .is_stateful = field["conversation_mode"].text() == "stateful",
                               .answers_in_text = field["response_format"].text() == "text",
                               .timeout = field["timeout_seconds"].seconds(),
                               .variables = field["env"].variables(),
                               .kwargs = field["kwargs"].variables(),
                               .command = local["command"].text(),
                               .arguments = local["args"].texts(),
                               .folder = local["cwd"].text(),
                               .input_file = local["input_file"].text(),
                               .output_file = local["output_file"].text(),
                               .url = http["url"].text(),
                               .headers = http["headers"].variables(),
                               .request_body = http["request_body"].json()};
  for (const Field& upload : http["files"].items())
    custom.uploads.push_back({upload["path"].text(), upload["required"].flag(true)});
  checked_at(field, [&] { agent::check_custom(custom); });
  return custom;
}

agent::EngineSettings read_engine(const Field& field) {
  static const Regex exact(R"(\Av?\d+\.\d+\.\d+([-+][\w.+-]+)?\z)");
  const Field model = field["model"];
  agent::EngineSettings engine{.version = field["version"].text(),
                               .model = {.provider = model["provider"].text(),
                                         .name = model["name"].text(),
                                         .suggested_url = model["base_url"].text()},
                               .kwargs = field["kwargs"].variables()};
  if (field["custom"]) engine.custom = read_custom(field["custom"]);
  checked_at(field["name"], [&] { name_engine(engine, field["name"].text()); });
  if (!engine.version.empty() && !exact.matches(engine.version)) {
    field["version"].warn("this is no exact version, so it is ignored", "write one such as 2.1.0");
    engine.version.clear();
  }
  if (engine.version.starts_with('v')) engine.version.erase(0, 1);
  return engine;
}

Case read_defaults(const Field& root, Reading reading) {
  const Field field = root["cases"]["defaults"];
  Case defaults = plain_case();
  defaults.timeout = field["timeout_seconds"].seconds(defaults.timeout);
  defaults.most_turns = field["max_turns"].count(defaults.most_turns);
  defaults.servers = read_servers(root["mcp"], reading);
  defaults.artifacts = field["collect_artifacts"].texts();
  defaults.gates = read_gates(field["expect"], reading);
  read_judges(root, reading, defaults);
  return defaults;
}

// For a file that may not parse, whose error would then show a line of it.
bool looks_like_holdout(const Path& file) {
  static const Regex mark(R"((?i)(^|[{,])\W*holdout\W*:\W*(true|yes|on)\b)");
  return mark.matches(read_edited_file(file));
}

void read_case_file(const Field& entry, Reading reading) {
  BrokenCase identity{.id = Path(entry.text()).stem()};
  add_case(reading.suite, identity, [&] {
    const Path file = reading.suite.own_files.emplace_back(reading.places.file(entry));
    identity.is_holdout = looks_like_holdout(file);
    const Document document(file, reading.suite.warnings);
    identity.id = document.root()["id"].text(identity.id);
    identity.is_holdout = document.root()["holdout"].flag();
    return read_case(document, reading.suite.defaults, reading);
  });
}

}  // namespace

void read_holdouts_in(const Path& folder, Suite& suite) {
  if (!is_folder(folder.parent_path()))
    throw Error(ErrorCode::not_found, formatted("there is no folder {}", display(folder.parent_path())),
                "check --holdout-dir");
  if (!is_folder(folder)) return;
  const Places places(folder);
  for (const auto& [name, type] : list_folder(folder)) {
    if (name.starts_with('.') || !is_one_of(extension_of(name), {".yaml", ".yml"})) continue;
    BrokenCase identity{.id = Path(name).stem(), .is_holdout = true};
    add_case(suite, identity, [&] {
      Case subject = read_case(Document(folder / name, suite.warnings), suite.defaults, {places, suite});
      subject.is_holdout = true;
      return subject;
    });
  }
}

void read_eval_yaml(Reading reading) {
  Suite& suite = reading.suite;
  const Document document(suite.file, suite.warnings);
  const Field root = document.root();
  refuse_other_schemas(root);
  document.check("suite");
  suite.environment = read_environment(root["environment"]);
  suite.engine = read_engine(root["engine"]);
  if (root["skills"]) suite.skills = read_skill_choices(root["skills"], reading.places);
  const Field simulator = root["user_simulator"];
  suite.simulator = {.model = {.provider = simulator["provider"].text(), .name = simulator["model"].text()},
                     .protocol = simulator["protocol"].text(),
                     .timeout = simulator["timeout_seconds"].seconds()};
  const Field cases = root["cases"];
  const std::vector<std::string> reasons = cases["retry_policy"]["retry_on"].texts();
  suite.retries = {cases["retry_policy"]["max_retries"].count(), is_one_of("timeout", reasons),
                   is_one_of("error", reasons)};
  suite.parallelism = cases["parallelism"].count(1);
  suite.has_baseline = root["benchmark"]["enabled"].flag();
  if (root["report"]["formats"]) suite.formats = root["report"]["formats"].texts();

  suite.defaults = read_defaults(root, reading);
  if (cases["files"].items().empty()) throw cases["files"].error("the suite lists no case files");
  for (const Field& entry : cases["files"].items()) read_case_file(entry, reading);
}

}  // namespace hone::eval
