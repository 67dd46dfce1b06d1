#include "eval/suite/suite.hpp"

#include <fnmatch.h>

#include <set>

#include "agent/engines.hpp"
#include "eval/suite/readers.hpp"
#include "skill/skill.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

// Two ids that differ only in case would share a folder on some machines.
void set_aside_repeats(Suite& suite) {
  std::set<std::string> seen;
  for (std::vector<Case>* cases : {&suite.cases, &suite.holdouts}) {
    std::erase_if(*cases, [&](const Case& subject) {
      if (seen.insert(fold_case(subject.id)).second) return false;
      suite.broken.push_back({subject.id,
                              {.path = subject.file,
                               .message = formatted("two cases have the id `{}`", subject.id),
                               .hint = "give each its own"},
                              subject.is_holdout});
      return true;
    });
  }
}

bool matches_any(const std::string& id, std::span<const std::string> patterns) {
  return std::ranges::any_of(
      patterns, [&](auto& pattern) { return id == pattern || fnmatch(pattern.c_str(), id.c_str(), 0) == 0; });
}

}  // namespace

Case plain_case() {
  return {.timeout = std::chrono::seconds(300), .most_turns = 12};
}

const SkillChoice& tested_skill(const Suite& suite) {
  if (suite.skills.empty())
    throw Error(ErrorCode::invalid_input, formatted("{} installs no skill", display(suite.file)),
                "list one under `skills`");
  const auto own = std::ranges::find(suite.skills, suite.root, &SkillChoice::folder);
  return own == suite.skills.end() ? suite.skills[0] : *own;
}

void use_default_engine(Suite& suite) {
  suite.engine.name = "claude_code";
  suite.environment.sandbox.has_network = true;
}

std::optional<Path> skill_root_of(const Path& file) {
  constexpr size_t most_levels = 10;
  Path folder = file.parent_path();
  for (size_t level = 0; level <= most_levels; ++level, folder = folder.parent_path()) {
    if (is_skill_folder(folder)) return folder;
  }
  return std::nullopt;
}

Diagnostic BrokenCase::discreet_problem() const {
  if (!is_holdout) return problem;
  return {.path = problem.path,
          .span = {.line = problem.span.line},
          .message = "a holdout cannot be used",
          .hint = "whoever wrote it can see why with `hone eval validate --holdout`"};
}

Suite load_suite(const Path& file, const LoadOptions& options) {
  Suite suite{
      .file = real_path(file), .limit = options.limit, .formats = {"json", "html"}, .defaults = plain_case()};
  const std::optional<Path> root = skill_root_of(suite.file);
  suite.root = root.value_or(suite.file.parent_path().parent_path());
  // From there, a suite could read all the user's files.
  if (is_within(real_path(home_folder()), suite.root)) suite.root = suite.file.parent_path();
  suite.own_files = {suite.file};
  suite.skill_name = load_skill({.folder = suite.root, .file = suite.root / skill_file_name}).name;
  if (suite.skill_name.empty()) suite.skill_name = suite.root.filename();
  if (root) {
    suite.skills = {{.folder = *root}};
  } else {
    suite.warnings.push_back(
        {.level = Level::warn,
         .path = suite.file,
         .message = formatted("no SKILL.md lies above this suite, so its paths start from {}",
                              display(suite.root))});
  }
  const Places places(suite.root, suite.limit);
  (extension_of(suite.file.native()) == ".json" ? read_evals_json : read_eval_yaml)({places, suite});
  if (!options.holdout_folder.empty())
    read_holdouts_in(real_path(options.holdout_folder / suite.root.filename()), suite);
  set_aside_repeats(suite);
  return suite;
}

std::vector<const Case*> select_cases(const Suite& suite, std::span<const std::string> include,
                                      std::span<const std::string> exclude, bool wants_holdouts) {
  const auto is_selected = [&](const std::string& id) {
    return (include.empty() || matches_any(id, include)) && !matches_any(id, exclude);
  };
  for (const BrokenCase& broken : suite.broken) {
    if (broken.is_holdout == wants_holdouts && is_selected(broken.id)) throw Error(broken.discreet_problem());
  }
  std::vector<const Case*> selected;
  for (const Case& subject : wants_holdouts ? suite.holdouts : suite.cases) {
    if (is_selected(subject.id)) selected.push_back(&subject);
  }
  if (!selected.empty()) return selected;
  if (include.empty() && exclude.empty())
    throw Error(ErrorCode::not_found, formatted("{} has no {}", display(suite.file),
                                                wants_holdouts ? "holdouts" : "cases but holdouts"));
  throw Error(ErrorCode::not_found, "no case matches the filter",
              "see their ids with `hone eval list-cases`");
}

sandbox::Backend backend_named(std::string_view type) {
  return static_cast<sandbox::Backend>(std::ranges::find(runtime_names, type) - std::begin(runtime_names));
}

void check_environment(const Environment& environment) {
  static const Regex host(R"(\A(\*\.)?[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?\z)");
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(ErrorCode::invalid_input, message);
  };
  const sandbox::Settings& settings = environment.sandbox;
  if (settings.backend == sandbox::Backend::machine)
    return require(environment.network_policy.empty(),
                   "`network_policy` needs the environment docker or opensandbox");
  require(settings.workspace_mount.starts_with('/'), "`workspace_mount` must be an absolute path");
  if (settings.backend == sandbox::Backend::container) {
    require(!settings.image.empty(), "the environment docker needs an `image`");
    return require(environment.network_policy != "allow_declared",
                   "`allow_declared` needs the environment opensandbox");
  }
  require(!settings.image.empty() || !settings.sandbox_template.empty(),
          "the environment opensandbox needs an `image` or a `sandbox_template`");
  require(environment.network_policy != "allow_declared" || !settings.allowed_egress.empty(),
          "`allow_declared` needs `allowed_egress`");
  for (const std::string& name : settings.allowed_egress)
    require(host.matches(name), "`allowed_egress` takes host names, such as example.com or *.example.com");
}

void name_engine(agent::EngineSettings& engine, std::string_view name) {
  engine.name = agent::canonical_engine_name(name);
  if (is_one_of(engine.name, agent::engine_names())) {
    engine.custom.reset();
    return;
  }
  engine.name = name;
  if (engine.custom) return;
  throw Error(ErrorCode::usage,
              formatted("`{}` is no engine of hone's, and there is no `engine.custom`", name),
              suggestion(name, agent::engine_names()));
}

}  // namespace hone::eval
