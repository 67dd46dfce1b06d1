#include "eval/trial/fingerprint.hpp"

#include "agent/custom/templates.hpp"
#include "eval/run/model_choice.hpp"
#include "eval/trial/scrubber.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/sha256.hpp"
#include "support/url.hpp"

namespace hone::eval {
namespace {

constexpr size_t short_digest = 16;

// A SHA-256 over values, each after its size, so that no two lists of them give the same bytes.
class Digest {
 public:
  template <class... Values>
  Digest& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  std::string whole() const { return sha256(bytes_); }
  std::string brief() const { return whole().substr(0, short_digest); }

 private:
  void add_one(const std::string& text) {
    // A large file is not copied.
    bytes_ += formatted("{}:{}", text.size(), text.size() > 1000 ? sha256(text) : text);
  }
  void add_one(std::chrono::seconds time) { add_one(time.count()); }
  void add_one(const TreeFile& file) { add(file.path, file.content, file.executable); }
  void add_one(const Capture& capture) { add(capture.variable, capture.pattern, capture.json_path); }
  void add_one(const PackedSkill& skill) { add(skill.name, skill.target, skill.files); }
  void add_one(const agent::CustomSettings::Upload& upload) { add(upload.path, upload.is_required); }

  void add_one(const Check& check) {
    add(check.kind, check.all, check.any, check.none, check.subject, check.arguments, check.turn,
        check.exit_code, check.is_wanted);
  }

  void add_one(const Turn& turn) {
    add(turn.content, turn.respond, turn.condition.value_or(Check()), turn.skips_on_failure, turn.captures);
  }

  void add_one(const McpFixture& fixture) {
    add(fixture.server.name, fixture.server.command, fixture.server.url, fixture.server.headers,
        fixture.is_mocked, fixture.responses);
  }

  void add_one(const Judge& judge) {
    const JudgeContext& context = judge.context;
    add(judge.kind, judge.id, judge.timeout, judge.success, judge.failure, judge.script, judge.criteria,
        judge.reference, judge.threshold);
    add(context.final_message, context.transcript, context.workspace_diff, context.generated_files,
        context.most_bytes, context.most_turns, context.most_diff_lines);
    for (const auto& [label, path] : context.attachments) add(label, read_file(path));
  }

  template <class First, class Second>
  void add_one(const std::pair<First, Second>& pair) {
    add(pair.first, pair.second);
  }

  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      add_one(std::ranges::size(value));
      for (const auto& item : value) add_one(item);
    } else {
      add_one(formatted("{}", static_cast<double>(value)));
    }
  }

  std::string bytes_;
};

// A key that is renewed changes nothing, and must leave no trace.
sandbox::Variables without_secret_values(sandbox::Variables variables) {
  Scrubber scrubber;
  scrubber.add(variables);
  for (auto& [name, value] : variables) scrubber.scrub(value);
  return variables;
}

void add_custom(Digest& digest, const agent::EngineSettings& engine) {
  const agent::CustomSettings& custom = *engine.custom;
  const Path& root = engine.root;
  sandbox::Variables used = without_secret_values(engine.granted);
  // The others differ from one machine of a CI matrix to the next.
  const std::string command = custom.command + join(custom.arguments, " ") + custom.url;
  std::erase_if(used, [&](const auto& entry) {
    return is_one_of(entry.first, ambient_variables) ||
           !(agent::asks_for(custom, entry.first) || contains(command, "${" + entry.first));
  });
  digest.add(used);
  digest.add(custom.is_http, custom.is_stateful, custom.answers_in_text, custom.variables, custom.kwargs,
             custom.folder, custom.input_file, custom.output_file, custom.url, custom.headers,
             custom.request_body, custom.uploads);
  std::vector<std::string> words = custom.arguments;
  words.push_back(custom.command);
  for (const std::string& word : words) {
    const Path file = real_path(root / word.substr(0, 1000));
    const bool is_own_file = is_within(file, root) && is_file(file);
    digest.add(is_own_file ? read_file(file) : word);
  }
}

}  // namespace

std::string skills_digest(std::span<const PackedSkill> skills) {
  return Digest().add(skills).brief();
}

std::string fixture_digest(const Fixture& fixture) {
  return Digest().add(fixture.files, fixture.empty_folders).brief();
}

std::string case_digest(const Case& subject, const SimulatorSettings& simulator) {
  Digest digest;
  // Not its timeouts, which only decide whether there is a result. So a run can be resumed with more time.
  digest.add(subject.turns, subject.scenario, subject.most_turns);
  if (!subject.scenario.empty()) digest.add(simulator.model.provider, simulator.model.name);
  return digest.brief();
}

std::string context_digest(const Case& subject, std::string_view fixture,
                           std::span<const sandbox::Share> server_files) {
  std::vector<std::string> servers_code;
  for (const sandbox::Share& file : server_files) servers_code.push_back(read_file(file.source));
  const GitContext& git = subject.git;
  return Digest()
      .add(std::string(fixture), subject.files, git.init, git.remotes, git.checkout, git.patch,
           subject.servers, servers_code)
      .brief();
}

std::string judge_digest(const Case& subject, std::span<const std::string> panels) {
  return Digest()
      .add(std::string(scoring_version), subject.gates, subject.judges, subject.has_judge_list, panels)
      .whole();
}

std::string engine_text(const agent::EngineSettings& engine) {
  if (!engine.custom && engine.kwargs.empty()) return engine.name;
  Digest digest;
  digest.add(engine.kwargs);
  if (engine.custom) add_custom(digest, engine);
  return formatted("{} {}", engine.name, digest.brief());
}

std::string model_text(const agent::EngineSettings& engine) {
  const model::Choice& choice = engine.model;
  std::string name = path_in(choice.provider, choice.name.empty() ? "default" : choice.name);
  try {
    const model::Endpoint endpoint = model::resolve_endpoint(choice);
    return choice.provider.empty() || endpoint.is_default_url
               ? name
               : formatted("{} at {}", name, without_credentials(endpoint.base_url));
  } catch (const Error&) {
    return name;  // A provider that only the engine knows.
  }
}

std::string environment_text(const Environment& environment) {
  const sandbox::Settings& settings = environment.sandbox;
  Digest digest;
  digest.add(environment.setup_steps, settings.has_network, without_secret_values(settings.variables),
             settings.is_confined, settings.workspace.empty(), settings.shares.size(), settings.image,
             settings.workspace_mount, settings.entrypoint, settings.sandbox_template,
             settings.allowed_egress);
  return formatted("{} {}", runtime_names[static_cast<size_t>(settings.backend)], digest.brief());
}

}  // namespace hone::eval
