#include "agent/doctor.hpp"

#include "model/ollama_library.hpp"
#include "sandbox/machine.hpp"
#include "sandbox/remote/container.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

struct Program {
  std::string_view name;
  std::vector<std::string_view> commands;
  std::string_view needed_for;
  std::string_view remedy;
  bool is_asked_its_version = false;
};

// An agent may update itself or call home when started, so it is only looked for.
std::vector<Program> programs() {
  return {{"node",
           {"node"},
           "test, built scripts, the browser",
           "install Node 18.20 or later, from https://nodejs.org",
           true},
          {"git", {"git"}, "add and run from a repository", "install it with your package manager", true},
          {"containers", sandbox::container_programs(), "eval in a container", "install podman or docker"},
          {"browser",
           {"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"},
           "actions that use ctx.page",
           "install chromium with your package manager"},
          {"claude-code", {"claude"}, "eval on that agent", "npm install -g @anthropic-ai/claude-code"},
          {"codex", {"codex"}, "eval on that agent", "npm install -g @openai/codex"},
          {"opencode", {"opencode"}, "eval on that agent", "npm install -g opencode-ai"},
          {"qwen-code", {"qwen"}, "eval on that agent", "npm install -g @qwen-code/qwen-code"},
          {"qoder", {"qodercli"}, "eval on that agent", "npm install -g @qoder-ai/qodercli"}};
}

Outcome ask_version(const Path& program) try {
  return Process({.arguments = {program, "--version"}}).wait(std::chrono::seconds(10));
} catch (const Error&) {
  return {.exit_code = 126};  // As a shell says of one that is built for another machine.
}

void add_version(Checkup& checkup, const Path& program) {
  static const Regex number(R"((\d+)\.(\d+)[.\d]*)");
  const Outcome outcome = ask_version(program);
  const std::optional<Match> match = number.find(outcome.output);
  checkup.is_present = outcome.exit_code == 0 && match;
  if (!checkup.is_present) {
    checkup.detail += " does not run";
    return;
  }
  checkup.detail = formatted("{} at {}", match->range.in(outcome.output), checkup.detail);
  const auto part = [&](size_t index) {
    return std::strtoll(&outcome.output[match->groups[index].begin], nullptr, 10);
  };
  if (checkup.name == "node" && std::pair(part(0), part(1)) < std::pair(18LL, 20LL)) {
    checkup.is_present = false;
    checkup.detail += " is too old";
  }
}

Checkup check_program(const Program& program) {
  Checkup checkup{.name = std::string(program.name),
                  .needed_for = std::string(program.needed_for),
                  .detail = "not on PATH",
                  .remedy = std::string(program.remedy)};
  for (const std::string_view command : program.commands) {
    const std::optional<Path> found = find_program(command);
    if (!found) continue;
    checkup.is_present = true;
    checkup.detail = *found;
    if (program.is_asked_its_version) add_version(checkup, *found);
    break;
  }
  return checkup;
}

Checkup attempt(std::string name, std::string needed_for, const std::function<std::string()>& check) {
  Checkup checkup{.name = std::move(name), .needed_for = std::move(needed_for)};
  try {
    checkup.detail = check();
    checkup.is_present = true;
  } catch (const Error& error) {
    checkup.detail = error.what();
    checkup.remedy = error.hint();
  }
  return checkup;
}

std::string check_ollama() {
  const model::Endpoint endpoint = model::resolve_endpoint({.provider = "ollama"});
  const model::OllamaModel chosen = model::choose_local_model(endpoint);
  return formatted("{} at {}{}", chosen.name, without_credentials(endpoint.base_url),
                   chosen.takes_tools ? "" : ", which takes no tools");
}

}  // namespace

std::vector<Checkup> check_this_machine() {
  std::vector<Checkup> checkups;
  checkups.push_back(attempt("sandbox", "run, eval", [] {
    sandbox::check_machine();
    return "commands can be confined";
  }));
  checkups.push_back(attempt("ollama", "run and eval on a free model", check_ollama));
  for (const Program& program : programs()) checkups.push_back(check_program(program));
  for (Checkup& checkup : checkups) {
    if (checkup.is_present) checkup.remedy.clear();
  }
  return checkups;
}

}  // namespace hone::agent
