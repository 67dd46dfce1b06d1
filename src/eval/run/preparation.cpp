#include "eval/run/preparation.hpp"

#include "agent/engines.hpp"
#include "agent/granted.hpp"
#include "eval/run/home.hpp"
#include "eval/run/model_choice.hpp"
#include "eval/suite/places.hpp"
#include "eval/trial/fingerprint.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

Environment environment_of(const Suite& suite, const Overrides& overrides, const Path& home) {
  Environment environment = suite.environment;
  for (const auto& [name, value] : overrides.granted) environment.sandbox.variables[name] = value;
  // These matter where they lie within what is shared, or in a system folder such as /usr/src/app.
  std::vector<Path>& hidden = environment.sandbox.hidden = {suite.root, suite.root / "evals", home,
                                                            default_home(suite), cache_folder()};
  for (const SkillChoice& skill : suite.skills) hidden.push_back(skill.folder);
  // A skill that lies in the user's workspace may be just where the agent is to find it.
  const Path& workspace = environment.sandbox.workspace;
  std::erase_if(hidden, [&](const Path& place) {
    return !workspace.empty() && is_within(place, workspace) && is_skill_folder(place);
  });
  for (const Path& file : suite.own_files) {
    if (!is_within(file, suite.root / "evals")) hidden.push_back(file);
  }
  return environment;
}

bool asks_about_activation(const Case& subject) {
  const auto has_it = [](const std::vector<Check>& checks) {
    return std::ranges::count(checks, Check::Kind::skill_activated, &Check::kind) > 0;
  };
  return has_it(subject.gates) || std::ranges::any_of(subject.judges, [&](const Judge& judge) {
           return has_it(judge.success) || has_it(judge.failure);
         });
}

}  // namespace

Preparation::Preparation(const Suite& suite, const Overrides& overrides, const Path& home)
    : settings(agent_settings(suite, overrides)),
      engine(agent::open_engine(settings)),
      environment(environment_of(suite, overrides, home)),
      suite_(suite),
      overrides_(overrides),
      common_{{"engine", engine_text(settings)},
              {"model", model_text(settings)},
              {"environment", environment_text(environment)}} {
  scrubber_.add(settings.granted);
  scrubber_.add(settings.model.key);
  note(*engine);
}

void Preparation::note(const agent::Engine& opened) {
  for (const std::string& secret : opened.secrets()) scrubber_.add(secret);
  for (std::string& caveat : opened.caveats()) {
    if (!is_one_of(caveat, caveats_)) caveats_.push_back(std::move(caveat));
  }
}

const PreparedCase& Preparation::of(const Case& subject) {
  const std::scoped_lock lock(mutex_);
  const auto known = cases_.find(&subject);
  return known != cases_.end() ? known->second : cases_.emplace(&subject, prepare(subject)).first->second;
}

Scrubber Preparation::scrubber() {
  const std::scoped_lock lock(mutex_);
  // An agent may have renewed its login since.
  note(*engine);
  return scrubber_;
}

std::vector<std::string> Preparation::caveats() {
  const std::scoped_lock lock(mutex_);
  return caveats_;
}

PreparedCase Preparation::prepare(const Case& subject) {
  if (settings.custom && settings.custom->answers_in_text && asks_about_activation(subject)) {
    throw Error(
        ErrorCode::invalid_input,
        formatted("the case `{}` checks activation, which an engine that answers in text cannot report",
                  subject.id),
        "use `response_format: session_result`, with a transcript");
  }
  auto& [fixture, digest] = fixtures_[subject.inputs.empty() ? subject.fixture : subject.file / subject.id];
  if (!fixture) {
    fixture = std::make_shared<Fixture>(read_fixture(subject, suite_));
    digest = fixture_digest(*fixture);
  }
  PreparedCase prepared{.fixture = fixture, .fingerprint = common_};
  for (const McpFixture& server : subject.servers) prepared.servers.push_back(expanded(server, prepared));
  std::vector<std::string> panels;
  for (const Judge& judge : subject.judges) panels.push_back(add_panel(judge, prepared));
  SimulatorSettings simulator;
  if (!subject.scenario.empty()) {
    simulator = simulator_settings(suite_, settings);
    if (!simulator_) simulator_ = std::make_unique<Simulator>(simulator);
    scrubber_.add(simulator_->endpoint().key);
    simulator.model = {simulator_->endpoint().provider, simulator_->endpoint().name};
    prepared.is_judged_free =
        prepared.is_judged_free && is_free({.name = std::string(builtin_engine), .model = simulator.model});
  }
  const std::string batched =
      "the engine cannot resume, so a case's turns are sent at once, with no conditions or captures";
  if (subject.turns.size() > 1 && !engine->can_resume() && !is_one_of(batched, caveats_))
    caveats_.push_back(batched);
  prepared.fingerprint.insert({{"case", case_digest(subject, simulator)},
                               {"fixtures", context_digest(subject, digest, prepared.shares)},
                               {judge_part, judge_digest(subject, panels)}});
  return prepared;
}

McpFixture Preparation::expanded(McpFixture fixture, PreparedCase& prepared) {
  agent::McpServer& server = fixture.server;
  for (const std::string& name : fixture.required_variables) {
    if (!settings.granted.contains(name)) throw agent::not_granted(name);
    server.variables[name] = settings.granted.at(name);
  }
  server.url = agent::expand_granted(server.url, settings.granted);
  for (auto& [name, value] : server.headers) value = agent::expand_granted(value, settings.granted);
  for (std::string& word : server.command) {
    word = agent::expand_granted(word, settings.granted);
    const Path file = real_path(suite_.root / word.substr(0, 1000));
    const bool is_answer = std::ranges::count(suite_.own_files, file) > 0;
    if (settings.backend != sandbox::Backend::machine || !is_file(file) || is_answer ||
        !Places(suite_.root, suite_.limit).may_read(file))
      continue;
    word = prepared.shares.emplace_back(sandbox::Share{.source = file}).source;
  }
  return fixture;
}

std::string Preparation::add_panel(const Judge& judge, PreparedCase& prepared) {
  Panel& panel = prepared.panels.emplace_back();
  if (judge.kind != Judge::Kind::agent_judge) return "";
  auto& [own_settings, own_engine] = judges_[judge.model];
  if (!own_engine) {
    try {
      own_settings = judge_settings(settings, judge, overrides_);
      own_engine = agent::open_engine(own_settings);
    } catch (const Error& error) {
      throw Error(error.code(), formatted("the judge cannot start: {}", error.what()),
                  formatted("{}{}choose another with --judge-model", error.hint(),
                            error.hint().empty() ? "" : ", or "));
    }
    note(*own_engine);
  }
  panel = {.engine = own_engine.get(),
           .environment = &environment,
           .is_builtin = own_settings.name == builtin_engine};
  for (const SkillChoice& skill : judge.skills) panel.skills.push_back(pack_skill(skill, suite_));
  prepared.is_judged_free = prepared.is_judged_free && is_free(own_settings);
  return formatted("{} {} {}", engine_text(own_settings), model_text(own_settings),
                   skills_digest(panel.skills));
}

}  // namespace hone::eval
