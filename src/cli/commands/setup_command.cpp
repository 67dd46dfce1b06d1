#include <nlohmann/json.hpp>

#include "cli/model_flags.hpp"
#include "improve/workflow.hpp"
#include "sandbox/remote/shell_sandbox.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using improve::SetupChange;

// The link on PATH, if it leads here, since that lasts through an update.
Path own_program() {
  const std::optional<Path> found = find_program("hone");
  return found && real_path(*found) == program_path() ? found->lexically_normal() : program_path();
}

// What the user runs to tell their agent of the server, or to have it forget that.
std::string registration(std::string_view host, std::span<const std::string> server) {
  std::string line = formatted("{} mcp {}", host == "codex" ? "codex" : "claude",
                               server.empty() ? "remove hone" : "add hone --");
  const auto is_plain = [](char byte) { return is_alphanumeric(byte) || contains("-_./", {&byte, 1}); };
  for (const std::string& word : server)
    line += " " + (std::ranges::all_of(word, is_plain) ? word : sandbox::shell_quoted(word));
  return line;
}

std::string change_in_words(SetupChange change, const Path& folder) {
  if (change == SetupChange::unchanged) return display(folder) + " is up to date";
  if (change == SetupChange::absent) return display(folder) + " is not there";
  return formatted("{} {}", improve::setup_change_names[static_cast<size_t>(change)], display(folder));
}

Exit run(const Arguments& arguments, Console& console) {
  const std::string host = arguments.value("host");
  if (host.empty())
    throw Error(ErrorCode::usage, "`hone setup` needs to know your agent",
                "add --host claude-code or --host codex");
  const Path project = real_path(arguments.value("project", "."));
  if (!is_folder(project))
    throw Error(ErrorCode::not_found, formatted("there is no folder {}", display(project)),
                "check --project");

  const Path folder = improve::workflow_folder(project, host);
  const bool is_removal = arguments.has("remove");
  const SetupChange change =
      is_removal ? improve::remove_workflow(folder) : improve::install_workflow(folder);
  std::vector<std::string> server;
  if (!is_removal) server = {own_program(), "mcp", "--workspace", project, "--allow-execution"};
  if (console.json) {
    console.document({{"ok", true},
                      {"change", improve::setup_change_names[static_cast<size_t>(change)]},
                      {"path", folder.native()},
                      {"server", server},
                      {"registration", registration(host, server)}});
    return Exit::yes;
  }
  console.verdict(true, change_in_words(change, folder));
  console.out.line(is_removal ? "\nIf the server is registered, remove it with:\n"
                              : "\nIn the project's folder, register the server:\n");
  console.out.line("  " + printable(registration(host, server)));
  if (!is_removal) {
    console.out.line("\n--allow-execution lets the agent start runs, which cost money.");
    if (host == "codex")
      console.out.line(
          "Codex gives a server few variables: list any key or address that runs need under `env_vars`.");
    console.out.line(formatted("Then start a new session, and ask it to improve a skill with {}.",
                               improve::workflow_name));
  }
  return Exit::yes;
}

}  // namespace

Command setup_command() {
  return {.name = "setup",
          .position = 600,
          .summary = "Teach your agent to improve skills",
          .flags = {{.name = "host",
                     .help = "Your agent",
                     .takes = Takes::one,
                     .value_name = "HOST",
                     .choices = {"claude-code", "codex"}},
                    value_flag("project", "DIR", "Where to install the workflow; by default this folder"),
                    {.name = "remove", .help = "Remove it, unless it has been edited"}},
          .examples = {{"hone setup --host claude-code",
                        "Install the workflow, and show how to register `hone mcp`"}},
          .run = run};
}

}  // namespace hone::cli
