#include "eval/trial/stage.hpp"

#include "eval/trial/mishap.hpp"
#include "eval/trial/mock_server.hpp"
#include "skill/location.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

template <class Step>
auto or_fatal(const Step& step, Deadline deadline) {
  try {
    return step();
  } catch (const Error& error) {
    throw Mishap(has_passed(deadline) ? Mishap::Kind::timeout : Mishap::Kind::fatal, error.what(),
                 error.hint());
  }
}

}  // namespace

Stage::Stage(const Environment& environment, const agent::Engine& engine, Deadline deadline)
    : engine_(engine), deadline_(deadline), users_workspace_(environment.sandbox.workspace) {
  sandbox::Settings settings = environment.sandbox;
  sandbox_ = or_fatal(
      [&] {
        engine.adapt(settings);
        return sandbox::open_sandbox(settings);
      },
      deadline);
  for (const std::string& step : environment.setup_steps) {
    run({"sh", "-c", R"(command -v bash >/dev/null && exec bash -c "$0"; exec sh -c "$0")", step},
        formatted("the set-up step `{}`", shortened(step)));
  }
  engine_version_ = or_fatal([&] { return engine.make_ready(*sandbox_, deadline); }, deadline);
}

void Stage::put(const std::string& folder, const Tree& files) {
  if (files.empty()) return;
  if (users_workspace_.empty()) return sandbox_->put(folder, files);
  Tree changed;
  for (const TreeFile& file : files) {
    const std::string path = path_in(folder, file.path);
    if (is_file(path) && read_file(path) == file.content) continue;
    if (link_status_of(path).type == FileType::file) back_up(path);
    changed.push_back(file);
  }
  sandbox_->put(folder, changed);
}

void Stage::run(std::vector<std::string> arguments, std::string_view what, std::string input) {
  require_success(
      sandbox_->run({.arguments = std::move(arguments), .input = std::move(input), .deadline = deadline_}),
      what);
}

std::vector<agent::McpServer> Stage::place_servers(std::span<const McpFixture> fixtures) {
  std::vector<agent::McpServer> servers;
  for (const McpFixture& fixture : fixtures) {
    agent::McpServer& server = servers.emplace_back(fixture.server);
    if (!fixture.is_mocked) continue;
    const std::string folder = sandbox_->home() + "/.mocks";
    if (!fixture.responses.empty()) sandbox_->put(folder, {{server.name, fixture.responses}});
    server.command = sandbox_->own_program();
    server.command.insert(server.command.end(),
                          {std::string(mock_command),
                           fixture.responses.empty() ? sandbox_->workspace() : path_in(folder, server.name)});
  }
  return servers;
}

std::vector<agent::PlacedSkill> Stage::place_skills(std::span<const PackedSkill> skills) {
  std::vector<agent::PlacedSkill> placed;
  for (const PackedSkill& skill : skills) {
    const std::string usual =
        engine_.skills_folder().empty() ? "" : path_in(engine_.skills_folder(), skill.name);
    const std::string folder = skill.target.empty() ? path_in(sandbox_->workspace(), usual)
                                                    : sandbox_->workspace() + skill.target.substr(1);
    put(folder, skill.files);
    agent::PlacedSkill& entry = placed.emplace_back(agent::PlacedSkill{.name = skill.name, .folder = folder});
    for (const TreeFile& file : skill.files) {
      entry.files.push_back(file.path);
      if (file.path == skill_file_name) entry.source = file.content;
    }
  }
  return placed;
}

void Stage::start_repository(const GitContext& git) {
  // HOME is empty, and git makes no commit for nobody. A repository of the user's keeps its own author.
  constexpr const char* init = R"(git init --quiet && { git config user.name >/dev/null ||
{ git config user.name hone && git config user.email hone@example.invalid; }; })";
  if (git.init) run({"sh", "-c", init}, "git init");
  for (const auto& [name, url] : git.remotes) {
    if (git.init) run({"git", "remote", "add", name, url}, "git remote add");
  }
  if (git.checkout.empty()) return;
  // Only a repository with no commits gets a new branch. In any other, a wrong name is a mistake.
  run({"sh", "-c",
       R"(git rev-parse --quiet --verify HEAD >/dev/null && exec git checkout --quiet "$0" --; exec git checkout --quiet -b "$0")",
       git.checkout},
      "git checkout");
}

void Stage::place_context(const Case& subject, const Fixture& fixture) {
  put(sandbox_->workspace(), fixture.files);
  if (!fixture.empty_folders.empty())
    run({"xargs", "-0", "mkdir", "-p", "--"}, "making the fixture's folders",
        join(fixture.empty_folders, std::string_view("\0", 1)));
  start_repository(subject.git);
  put(sandbox_->workspace(), subject.files);
  if (!subject.git.patch.empty()) run({"git", "apply"}, "git apply", subject.git.patch);
}

void Stage::replay(std::span<const FileChange> changes) {
  std::vector<std::string> gone;
  Tree files;
  for (const FileChange& change : changes) {
    if (change.kind == FileChange::Kind::deleted) gone.push_back(change.path);
    if (change.content && !change.is_link) files.push_back({change.path, *change.content, change.executable});
  }
  // Only files are saved, so a folder is taken to have gone with its last one.
  constexpr const char* remove =
      R"sh(for file; do rm -f -- "$file" || exit; rmdir -p -- "${file%/*}" 2>/dev/null || :; done)sh";
  if (!gone.empty())
    run({"xargs", "-0", "sh", "-c", remove, "sh"}, "removing files", join(gone, std::string_view("\0", 1)));
  put(sandbox_->workspace(), files);
  for (const FileChange& change : changes) {
    if (change.is_link && change.content)
      run({"sh", "-c", R"sh(mkdir -p "$(dirname "./$1")" && ln -sfn -- "$0" "./$1")sh", *change.content,
           change.path},
          "making a link");
  }
}

}  // namespace hone::eval
