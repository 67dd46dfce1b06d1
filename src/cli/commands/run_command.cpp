#include <unistd.h>

#include "agent/builtin/engine.hpp"
#include "agent/granted.hpp"
#include "agent/mcp_config.hpp"
#include "agent/workbench.hpp"
#include "cli/install_input.hpp"
#include "cli/model_flags.hpp"
#include "cli/run_input.hpp"
#include "cli/run_output.hpp"
#include "install/runnable.hpp"
#include "model/default_model.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

struct Limits {
  size_t turns;
  std::chrono::seconds time;
  uint64_t tokens;

  explicit Limits(const Arguments& arguments)
      : turns(whole_number(arguments, "max-turns", 40)),
        time(whole_number(arguments, "timeout", 1800, 1, 1'000'000)),
        tokens(whole_number(arguments, "max-tokens", 2'000'000)) {}
};

install::Runnable find_runnable(const Arguments& arguments, Console& console) {
  const install::Observer observer = console_observer(console);
  install::Fetcher fetcher(fetch_options(arguments), observer);
  install::Runnable runnable =
      install::find_runnable({.source = arguments.operands[0],
                              .file = arguments.operands.size() > 1 ? arguments.operands[1] : "",
                              .skills = {arguments.values("skill").begin(), arguments.values("skill").end()},
                              .is_full_depth = arguments.has("full-depth"),
                              .must_be_fresh = arguments.has("refresh")},
                             fetcher);
  if (runnable.age && !arguments.has("offline")) {
    const auto minutes = static_cast<size_t>(runnable.age->count() / 60);
    console.note(formatted("using the copy fetched {} ago; --refresh fetches it again",
                           minutes == 0 ? "a moment" : counted(minutes, "minute")));
  }
  return runnable;
}

agent::BuiltinOptions engine_options(const Arguments& arguments, const Limits& limits, Console& console) {
  model::Choice choice =
      arguments.has("model") ? model::parse_choice(arguments.value("model")) : model::Choice();
  choice.base_url = arguments.value("base-url");
  const model::Endpoint endpoint = model::resolve_or_default(choice);
  if (choice.name.empty())
    console.note(formatted("using the model {}; --model chooses another", endpoint.label()));
  return {.endpoint = endpoint,
          .most_tokens = limits.tokens,
          .has_network = arguments.has("allow-net") || arguments.has("no-sandbox"),
          .are_skills_chosen = true,
          .activates_all = arguments.has("inline")};
}

sandbox::Settings sandbox_settings(const Arguments& arguments) {
  sandbox::Settings settings{.has_network = arguments.has("allow-net"),
                             .variables = agent::grant_variables(arguments.values("env")),
                             .is_confined = !arguments.has("no-sandbox")};
  if (arguments.has("workdir")) create_folders(real_path(settings.workspace = arguments.value("workdir")));
  for (const std::string_view flag : {"allow-write", "allow-read"}) {
    for (const std::string& path : arguments.values(flag)) {
      if (status_of(path).type == FileType::absent)
        throw Error(ErrorCode::not_found, formatted("`--{} {}`: it does not exist", flag, path),
                    "check the path");
      // A grant never takes a right away.
      const bool is_writable = flag == "allow-write" || agent::is_writable(real_path(path), settings);
      settings.shares.push_back({.source = path, .is_writable = is_writable});
    }
  }
  return settings;
}

agent::Setup setup_of(const Arguments& arguments, const Limits& limits, const sandbox::Variables& granted) {
  agent::Setup setup{.most_steps = limits.turns};
  for (const std::string& file : arguments.values("mcp-config"))
    std::ranges::move(agent::read_mcp_config(real_path(file), granted), std::back_inserter(setup.servers));
  return setup;
}

// Nothing if the user is to be asked.
std::optional<std::string> given_prompt(const Arguments& arguments) {
  const std::string prompt = arguments.value("prompt");
  if (arguments.has("prompt") && prompt != "-") return checked_prompt(prompt, "the prompt");
  if (!arguments.has("prompt") && isatty(STDIN_FILENO) != 0) return std::nullopt;
  return read_piped_prompt();
}

// The result is that of the last request.
std::optional<Error> converse(agent::Conversation& conversation, RunOutput& output, const Limits& limits,
                              Console& console) {
  console.note("type a request; Ctrl-D ends the conversation");
  std::optional<Error> failure;
  for (Keyboard keyboard(console); const auto message = keyboard.ask_for_message();)
    failure = output.exchange(conversation, {&*message, 1}, deadline_in(limits.time));
  return failure;
}

Exit run_prompt_file(const std::string& text, const Arguments& arguments, const Limits& limits,
                     Console& console) {
  std::vector<std::string> messages = {text};
  if (arguments.has("prompt")) messages.push_back(given_prompt(arguments).value_or(""));
  const agent::BuiltinOptions options = engine_options(arguments, limits, console);
  RunOutput output(console, options.endpoint.label());
  const std::optional<Error> failure =
      output.exchange(*agent::begin_plain_conversation(options), messages, deadline_in(limits.time));
  if (has_unread_input()) console.warn("stdin was not read; `-p -` sends it after the file");
  return output.finish(failure, std::nullopt);
}

// One broken skill does not keep the others of its source from being offered, unless the user named it.
std::vector<agent::ReadySkill> ready_skills(std::span<const SkillLocation> locations,
                                            const Arguments& arguments, Console& console) {
  std::vector<agent::ReadySkill> skills;
  for (const SkillLocation& location : locations) {
    try {
      skills.push_back(agent::make_ready(location));
    } catch (const Error& error) {
      if (arguments.has("skill") || (skills.empty() && &location == &locations.back())) throw;
      console.warn(formatted("a skill is left out: {}", error.what()));
    }
  }
  return skills;
}

std::vector<action::SkillPointer> take_action_skills(std::vector<SkillLocation>& locations) {
  std::vector<action::SkillPointer> skills;
  std::erase_if(locations, [&](const SkillLocation& location) {
    if (!location.action_source.empty()) skills.push_back(action::load_skill(location));
    return !location.action_source.empty();
  });
  return skills;
}

void report_leftovers(const agent::Workbench& workbench, Console& console) {
  if (const auto folder = workbench.leftovers()) console.note("the run left files in " + folder->native());
}

Exit run_skills(std::vector<SkillLocation> locations, const Arguments& arguments, const Limits& limits,
                Console& console) {
  const std::vector<action::SkillPointer> action_skills = take_action_skills(locations);
  const std::vector<agent::ReadySkill> skills = ready_skills(locations, arguments, console);
  const std::optional<std::string> prompt = given_prompt(arguments);
  const sandbox::Settings settings = sandbox_settings(arguments);
  agent::Setup setup = setup_of(arguments, limits, settings.variables);
  agent::Workbench workbench(skills, settings);
  setup.skills = workbench.skills();
  agent::BuiltinOptions options = engine_options(arguments, limits, console);
  options.action_skills = action_skills;
  const auto conversation = agent::open_builtin_engine(options)->begin(workbench.sandbox(), setup);

  RunOutput output(console, options.endpoint.label());
  std::optional<Error> failure;
  try {
    failure = prompt ? output.exchange(*conversation, {&*prompt, 1}, deadline_in(limits.time))
                     : converse(*conversation, output, limits, console);
  } catch (...) {
    report_leftovers(workbench, console);
    throw;
  }
  if (prompt && !failure && !output.has_activation())
    console.warn(
        "the model answered without activating a skill; --inline gives it the instructions from the start");
  if (prompt && has_unread_input()) console.warn("stdin was not read, since -p gave the prompt");
  report_leftovers(workbench, console);
  return output.finish(failure,
                       settings.workspace.empty() ? workbench.leftovers() : real_path(settings.workspace));
}

Exit run(const Arguments& arguments, Console& console) try {
  const Limits limits(arguments);
  const install::Runnable runnable = find_runnable(arguments, console);
  return runnable.skills.empty() ? run_prompt_file(runnable.prompt, arguments, limits, console)
                                 : run_skills(runnable.skills, arguments, limits, console);
} catch (const RunOutput::ReaderGone&) {
  return Exit::yes;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .position = 200,
          .summary = "Carry out a skill, or send a prompt file, with a local or hosted model",
          .operands = "SOURCE [FILE]",
          .flags = {{.name = "prompt",
                     .help = "The request; else stdin, or a conversation",
                     .takes = Takes::one,
                     .value_name = "TEXT",
                     .letter = 'p'},
                    {.name = "model",
                     .help = "ollama/NAME (or just NAME), openai/NAME or anthropic/NAME",
                     .takes = Takes::one,
                     .value_name = "MODEL",
                     .letter = 'm'},
                    base_url_flag(),
                    {.name = "skill",
                     .help = "Only this skill of the source",
                     .takes = Takes::many,
                     .value_name = "NAME",
                     .letter = 's'},
                    {.name = "inline", .help = "Give the model the instructions from the start"},
                    value_flag("workdir", "DIR", "Work in this folder rather than a fresh one"),
                    {.name = "allow-net", .help = "Let commands reach the network"},
                    repeated_flag("allow-read", "PATH", "Let commands read this"),
                    repeated_flag("allow-write", "PATH", "Let commands change this"),
                    env_flag("Give commands this variable"),
                    no_sandbox_flag(),
                    repeated_flag("mcp-config", "FILE", "Offer the tools of these MCP servers"),
                    value_flag("max-turns", "N", "Calls of the model for each request (40)"),
                    value_flag("timeout", "SECONDS", "Time for each request (1800)"),
                    value_flag("max-tokens", "N", "Tokens in and out, in all (2000000)"),
                    {.name = "refresh", .help = "Fetch the source even if that was done within the hour"},
                    offline_flag(),
                    full_depth_flag()},
          .examples = {{"hone run anthropics/skills@internal-comms -p \"Draft a status update\"",
                        "With a model of Ollama's"},
                       {"hone run pdf-tools --workdir . --model anthropic/claude-sonnet-4-5",
                        "A conversation about this folder"},
                       {"hone run owner/prompts review.md", "Send one file as it is"}},
          .run = run};
}

}  // namespace hone::cli
