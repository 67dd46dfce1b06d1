#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/use.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

install::Change fetch_skill(const Arguments& arguments, Console& console) {
  const install::Observer observer = console_observer(console);
  install::Fetcher fetcher(fetch_options(arguments), observer);
  const OpenSource opened = open_source(arguments, fetcher);
  const auto offers =
      opened.named.empty() ? opened.public_offers() : install::select_offers(opened.offers, opened.named);
  if (offers.size() != 1) {
    throw Error(ErrorCode::usage, formatted("`hone use` takes one skill, and this means {}", offers.size()),
                "see them with `hone add SOURCE --list`, then choose with --skill NAME");
  }
  auto packages = install::read_packages(*opened.snapshot, opened.source, offers, fetcher);
  install::Change skill{.name = offers[0].name, .tree = std::move(packages[0].tree)};
  install::audit_change(skill, install::shown_path(opened.source, offers[0].folder));
  return skill;
}

// The agent takes this process over, and with it the terminal.
[[noreturn]] void become(const Path& program, const std::string& prompt) {
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  execl(program.c_str(), program.c_str(), prompt.c_str(), nullptr);
  throw io_error("start", program.native(), errno);
}

// A pipe gets the bytes as they are. A terminal must not be steered by them.
void write_prompt(std::string_view prompt, Stream& stream) {
  if (!stream.is_terminal()) return stream.write(prompt);
  for (size_t offset = 0; offset < prompt.size(); offset = next_line(prompt, offset))
    stream.line(printable(line_around(prompt, offset).in(prompt)));
}

Exit run(const Arguments& arguments, Console& console) {
  const Path program = arguments.has("agent") ? install::agent_program(arguments.value("agent")) : Path();
  const install::Change skill = fetch_skill(arguments, console);
  if (!accept_findings({&skill, 1}, arguments, console)) return Exit::no;
  const std::string prompt = install::prepare_prompt(skill.name, skill.tree);
  console.flush();
  if (!program.empty()) become(program, prompt);
  if (console.json) {
    console.document({{"ok", true}, {"name", skill.name}, {"prompt", prompt}});
  } else {
    write_prompt(prompt, console.out);
  }
  return Exit::yes;
}

}  // namespace

Command use_command() {
  return {.name = "use",
          .position = 180,
          .summary = "Print a prompt that hands one skill to an agent, without installing it",
          .operands = "SOURCE",
          .flags = {{.name = "skill",
                     .help = "This skill of the source",
                     .takes = Takes::one,
                     .value_name = "NAME",
                     .letter = 's'},
                    {.name = "agent",
                     .help = "Start claude-code, codex or sarvam-code with it",
                     .takes = Takes::one,
                     .value_name = "ID",
                     .letter = 'a'},
                    full_depth_flag(),
                    accept_risk_flag(),
                    offline_flag()},
          .examples = {{"hone use anthropics/skills@pdf | claude", "Try a skill once"}},
          .run = run};
}

}  // namespace hone::cli
