#include "cli/help.hpp"

#include "support/format.hpp"

namespace hone::cli {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

void write_section(Stream& stream, std::string_view title, const Rows& rows) {
  if (rows.empty()) return;
  size_t width = 0;
  for (const auto& [left, right] : rows) width = std::max(width, left.size());
  stream.line("\n" + stream.paint(Color::bold, title));
  for (const auto& [left, right] : rows) stream.line(formatted("  {:{}}  {}", left, width, right));
}

void write_flag_table(Stream& stream, const Rows& rows) {
  if (!rows.empty()) stream.line("\n| Option | |\n|---|---|");
  for (const auto& [left, right] : rows)
    stream.line(
        formatted("| `{}` | {} |", replace_all(trim(left), "|", "\\|"), replace_all(right, "|", "\\|")));
}

Rows flag_rows(std::span<const Flag> flags) {
  Rows rows;
  for (const Flag& flag : flags) {
    if (flag.help.empty()) continue;
    std::string left =
        formatted("{:4}--{}", flag.letter != 0 ? formatted("-{},", flag.letter) : "", flag.name);
    if (flag.takes == Takes::optional_one) {
      left += formatted(" [{}]", flag.value_name);
    } else if (flag.takes != Takes::nothing) {
      left += formatted(" {}", flag.value_name);
    }
    rows.emplace_back(left, flag.choices.empty() ? std::string(flag.help)
                                                 : formatted("{}: {}", flag.help, join(flag.choices, ", ")));
  }
  return rows;
}

void write_overview(Stream& stream) {
  stream.line("hone: write, lint, test, build, install, run, serve and evaluate Agent Skills\n");
  stream.line(stream.paint(Color::bold, "Usage:") + " hone COMMAND [OPTIONS]");
  write_section(stream, "Examples:",
                {{"hone init my-skills", "Make a workspace with a working skill"},
                 {"hone lint ~/.claude/skills", "Find out why a skill does not load"},
                 {"hone build --help", "Learn about one command"}});
  Rows rows;
  for (const Command& command : commands()) {
    if (!command.summary.empty()) rows.emplace_back(command.name, command.summary);
  }
  write_section(stream, "Commands:", rows);
  write_section(stream, "Options:", flag_rows(global_flags()));
  stream.line("\nExit status: 0 yes, 1 findings or failures, 2 the job could not be done, 130 interrupted.");
}

void write_group(Stream& stream, std::string_view group) {
  stream.line(formatted("{} hone {} COMMAND [OPTIONS]", stream.paint(Color::bold, "Usage:"), group));
  Rows rows;
  for (const Command* command : commands_in(group)) rows.emplace_back(command->name, command->summary);
  write_section(stream, "Commands:", rows);
}

void write_command(Stream& stream, const Command& command) {
  stream.line(formatted("{}\n\n{} hone {} {} [OPTIONS]", command.summary, stream.paint(Color::bold, "Usage:"),
                        command.name, command.operands));
  if (contains(command.operands, "[SKILL...]")) {
    stream.line("\nA SKILL is a name, a path, or a folder of skills. With none, it is the whole workspace.");
  }
  Rows examples;
  for (const Example& example : command.examples) examples.emplace_back(example.command, example.effect);
  write_section(stream, "Examples:", examples);
  write_section(stream, "Options:", flag_rows(flags_of(command)));
}

}  // namespace

void write_reference(Stream& stream) {
  stream.line("# Commands\n\n`make docs` writes this page from the code. Every command takes these:");
  write_flag_table(stream, flag_rows(global_flags()));
  for (const Command& command : commands()) {
    if (command.summary.empty()) continue;
    stream.line(formatted("\n## {}\n\n{}.\n\n```sh\n{}", command.name, command.summary,
                          trim(formatted("hone {} {}", command.name, command.operands))));
    for (const Example& example : command.examples)
      stream.line(formatted("{}   # {}", example.command, example.effect));
    stream.line("```");
    write_flag_table(stream, flag_rows(command.flags));
  }
}

void write_help(Stream& stream, std::string_view name) {
  if (name.empty()) return write_overview(stream);
  if (!commands_in(name).empty()) return write_group(stream, name);
  write_command(stream, command_named(name));
}

}  // namespace hone::cli
