#include "install/git.hpp"

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/secrets.hpp"

namespace hone::install {
namespace {

constexpr size_t default_timeout_milliseconds = 300'000;

// It answers from the environment, so that the secret is in no argument list.
constexpr std::string_view credential_helper =
    R"(!f() { printf 'username=%s\npassword=%s\n' "$HONE_GIT_USER" "$HONE_GIT_PASSWORD"; }; f)";

Launch plain_launch(const Path& repository) {
  if (!find_program("git"))
    throw Error(ErrorCode::missing_tool, "git is not on PATH", "install git, which this source needs");
  return {
      .arguments = {"git", "--git-dir=" + repository.native(), "-c", "core.hooksPath=/dev/null", "-c",
                    "gc.auto=0", "-c", "maintenance.auto=false", "-c", "fetch.unpackLimit=1"},
      // The unset ones would point at the user's repository when hone runs from a git hook.
      .environment = {"GIT_TERMINAL_PROMPT=0", "GIT_ALLOW_PROTOCOL=https:http:ssh:git:file",
                      "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                      "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
                      "GIT_NAMESPACE", "GIT_SHALLOW_FILE", "GIT_QUARANTINE_PATH", "GIT_DEFAULT_HASH"}};
}

// They are offered to the address's own origin only.
void add_credentials(Launch& launch, const Url& url) {
  if (url.user.empty() && url.password.empty()) return;
  // The user's own helpers would otherwise answer first, and store it afterwards.
  if (!url.password.empty()) launch.arguments.insert(launch.arguments.end(), {"-c", "credential.helper="});
  launch.arguments.insert(launch.arguments.end(),
                          {"-c", formatted("credential.{}.helper={}", url.origin, credential_helper)});
  launch.environment.insert(launch.environment.end(),
                            {"HONE_GIT_USER=" + url.user, "HONE_GIT_PASSWORD=" + url.password});
}

// The first line that gives a cause. Later ones are its consequences, and advice.
std::string complaint_in(std::string_view messages, const Source* remote) {
  std::string line;
  for (const std::string_view each : split(messages, "\r\n")) {
    const bool is_verdict = each.starts_with("fatal: ") || each.starts_with("error: ");
    if (is_verdict && !line.empty() && contains(each, "Could not read from remote")) break;
    line = is_verdict ? each.substr(each.find(' ') + 1) : each;
    if (is_verdict) break;
  }
  if (remote != nullptr && !remote->url.password.empty())
    line = replace_all(line, remote->url.password, "***");
  return shortened(without_credentials(line), 300);
}

void await(Process& process, const GitCall& call, const Path& output) {
  const std::chrono::milliseconds limit(
      number_variable("SKILLS_CLONE_TIMEOUT_MS", default_timeout_milliseconds));
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (bool has_ended = false; !has_ended;) {
    has_ended = process.ends_within(std::chrono::milliseconds(100));
    if (status_of(output).size > call.most_output) {
      throw Error(ErrorCode::invalid_input, formatted("the repository is too large: git's answer is over {}",
                                                      size_text(call.most_output)));
    }
    if (!has_ended && std::chrono::steady_clock::now() > deadline) {
      throw Error(ErrorCode::unreachable, formatted("git did not finish within {} ms", limit.count()),
                  "check your connection, or allow longer with SKILLS_CLONE_TIMEOUT_MS");
    }
    if (!call.progress) continue;
    if (const auto lines = split(process.output_so_far(), "\r\n"); !lines.empty())
      call.progress(without_credentials(lines.back()));
  }
}

}  // namespace

GitResult run_git(const Path& repository, const GitCall& call) {
  Launch launch = plain_launch(repository);
  if (call.remote != nullptr) add_credentials(launch, call.remote->url);
  launch.arguments.insert(launch.arguments.end(), call.arguments.begin(), call.arguments.end());
  // Through files, so that neither side can block the other, however much each has to say.
  const TemporaryFolder scratch;
  launch.input_file = scratch.path() / "input";
  launch.output_file = scratch.path() / "output";
  create_file(launch.input_file, call.input);

  Process process(launch);
  await(process, call, launch.output_file);
  const Outcome outcome = process.wait();
  if (outcome.exit_code != 0) return {.complaint = complaint_in(outcome.output, call.remote)};
  return {.is_ok = true, .output = read_file(launch.output_file, call.most_output)};
}

void create_repository(const Path& repository) {
  const GitResult result = run_git(repository, {.arguments = {"init", "--quiet", "--bare", "--template="}});
  if (result.is_ok) return;
  throw Error(ErrorCode::io, formatted("cannot create {}: {}", display(repository), result.complaint),
              "check for a full disk");
}

std::string tree_id_of(const Path& folder) {
  const TemporaryFolder repository;
  create_repository(repository.path());
  const GitCall add{.arguments = {"-C", folder, "--work-tree=.", "-c", "core.autocrlf=false", "-c",
                                  "core.fsmonitor=", "add", "--all", "--force"}};
  if (!run_git(repository.path(), add).is_ok) return "";
  return std::string(trim(run_git(repository.path(), {.arguments = {"write-tree"}}).output));
}

}  // namespace hone::install
