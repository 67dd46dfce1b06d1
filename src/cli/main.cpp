#include <unistd.h>

#include <cerrno>

#include "action/worker_main.hpp"
#include "cli/help.hpp"
#include "cli/parser.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "version.hpp"

namespace hone::cli {
namespace {

// Known before parsing, so that an error in parsing is JSON too.
bool asks_for_json(const std::vector<std::string>& words) {
  for (size_t index = 0; index < words.size() && words[index] != "--"; ++index) {
    const bool is_format = words[index] == "json" && index > 0 && words[index - 1] == "--format";
    if (is_format || words[index] == "--json" || words[index] == "--format=json") return true;
  }
  return false;
}

void choose_color(Console& console, std::string_view when) {
  console.out.choose_color(when);
  console.err.choose_color(when);
}

Exit run(std::vector<std::string> words, Console& console) {
  console.json = asks_for_json(words);
  choose_color(console, "auto");
  const std::string name = take_command_name(words);
  const Command no_command;
  const bool is_whole = !name.empty() && commands_in(name).empty();
  const Command& command = is_whole ? command_named(name) : no_command;
  const Arguments arguments = parse_arguments(command, std::move(words));
  choose_color(console, arguments.value("color", "auto"));
  // A format that may be repeated is that of files to write, and says nothing of stdout.
  const auto format = std::ranges::find(command.flags, "format", &Flag::name);
  if (format != command.flags.end() && format->takes == Takes::many) console.json = arguments.has("json");

  if (arguments.has("version")) {
    console.out.line(console.json ? formatted(R"({{"version":"{}"}})", hone_version)
                                  : formatted("hone {}", hone_version));
  } else if (!is_whole) {
    if (console.json && !arguments.has("help"))
      throw Error(ErrorCode::usage, "no command was given", "see `hone --help`");
    write_help(arguments.has("help") ? console.out : console.err, name);
    return arguments.has("help") ? Exit::yes : Exit::could_not;
  } else if (arguments.has("help")) {
    write_help(console.out, name);
  } else {
    const std::string folder = arguments.value("cwd");
    if (!folder.empty() && chdir(folder.c_str()) != 0) throw io_error("enter", folder, errno);
    return command.run(arguments, console);
  }
  return Exit::yes;
}

int exit_status(std::vector<std::string> words, Console& console) {
  try {
    return static_cast<int>(run(std::move(words), console));
  } catch (const Interrupted& interrupted) {
    return 128 + interrupted.signal;
  } catch (const Error& error) {
    console.error(error);
  } catch (const std::filesystem::filesystem_error& error) {
    console.error(Error(ErrorCode::io, error.what()));
  } catch (const std::exception& error) {
    console.error(Error(ErrorCode::internal, error.what(), "this is a fault in hone: please report it"));
  }
  return static_cast<int>(Exit::could_not);
}

}  // namespace
}  // namespace hone::cli

int main(int count, char** words) {
  if (count == 2 && words[1] == hone::action::worker_argument) hone::action::worker_main();
  hone::catch_interrupts();
  hone::cli::Console console;
  int status = hone::cli::exit_status({words + 1, words + count}, console);
  console.flush();
  if (console.out.has_failed()) {
    console.error_text(
        hone::Error(hone::ErrorCode::io, "the output could not be written", "check for a full disk"));
    console.flush();
    status = static_cast<int>(hone::cli::Exit::could_not);
  }
  return status;
}
