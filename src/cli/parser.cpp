#include "cli/parser.hpp"

// The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>

#include "support/format.hpp"

namespace hone::cli {
namespace {

Error usage_error(const Command& command, const std::string& message, const std::string& hint = "") {
  const std::string help = formatted("see `hone {}{}--help`", command.name, command.name.empty() ? "" : " ");
  return {ErrorCode::usage, message, hint.empty() ? help : hint};
}

CLI::Option* declare(CLI::App& app, const Flag& flag) {
  const std::string names =
      formatted("{}--{}", flag.letter != 0 ? formatted("-{},", flag.letter) : "", flag.name);
  if (flag.takes == Takes::nothing) return app.add_flag(names)->disable_flag_override();
  if (flag.takes == Takes::words)
    return app.add_option(names)->expected(1, -1)->allow_extra_args()->take_all();
  CLI::Option* option = app.add_option(names)->allow_extra_args(false)->take_all();
  return flag.takes == Takes::optional_one ? option->expected(0, 1) : option;
}

[[noreturn]] void refuse_unknown(const Command& command, std::string_view word, std::span<const Flag> flags) {
  word = word.substr(0, word.find('='));
  std::vector<std::string_view> names(flags.size());
  std::ranges::transform(flags, names.begin(), &Flag::name);
  const auto meant = closest_match(word.substr(std::min(word.find_first_not_of('-'), word.size())), names);
  throw usage_error(command, formatted("unknown flag `{}`", word),
                    meant ? formatted("did you mean `--{}`?", *meant) : "");
}

std::vector<std::string> checked_values(const Command& command, const Flag& flag, const CLI::Option& option) {
  std::vector<std::string> values;
  for (const std::string& given : option.results()) {
    if (flag.takes == Takes::nothing) break;
    const bool is_flag = given.starts_with(flag.takes == Takes::words ? "-" : "--") && !contains(given, " ");
    if (flag.takes != Takes::optional_one && (given.empty() || is_flag)) {
      throw usage_error(command, formatted("`--{}` needs a value", flag.name));
    }
    const bool is_list = flag.takes == Takes::many && !flag.choices.empty();
    for (const std::string_view value : is_list ? split(given, ",") : std::vector<std::string_view>{given}) {
      if (!flag.choices.empty() && !is_one_of(value, flag.choices)) {
        throw usage_error(command, formatted("`--{}` does not take `{}`", flag.name, value),
                          suggestion(value, flag.choices));
      }
      values.emplace_back(value);
    }
  }
  return values;
}

void check_operands(const Command& command, const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands;
  const std::vector<std::string_view> expected = split(command.operands, " ");
  if (operands.size() > expected.size() && !contains(command.operands, "...")) {
    throw usage_error(command, formatted("unexpected argument `{}`", operands[expected.size()]));
  }
  if (operands.size() < expected.size() && !expected[operands.size()].starts_with('[')) {
    throw usage_error(command, formatted("`hone {}` needs a {}", command.name, expected[operands.size()]));
  }
  if (!command.operand_choices.empty() && !is_one_of(operands[0], command.operand_choices)) {
    throw usage_error(command, formatted("`hone {}` does not take `{}`", command.name, operands[0]),
                      suggestion(operands[0], command.operand_choices));
  }
}

using Words = std::vector<std::string>;

// The first word that is neither one of the flags nor the value of one.
Words::iterator first_operand(Words& words, std::span<const Flag> flags) {
  auto word = words.begin();
  for (; word != words.end() && word->starts_with('-'); ++word) {
    const auto takes_next = [&](const Flag& flag) {
      return flag.takes != Takes::nothing && *word == formatted("--{}", flag.name);
    };
    if (std::ranges::any_of(flags, takes_next) && word + 1 != words.end()) ++word;
  }
  return word;
}

std::string take_word(Words& words) {
  const auto word = first_operand(words, global_flags());
  if (word == words.end()) return "";
  std::string taken = std::move(*word);
  words.erase(word);
  return taken;
}

Words take_rest(const Command& command, Words& words) {
  const auto first = first_operand(words, flags_of(command));
  Words rest(first, words.end());
  words.erase(first, words.end());
  return rest;
}

}  // namespace

std::string take_command_name(std::vector<std::string>& words) {
  const std::string name = take_word(words);
  const std::string member = name.empty() || commands_in(name).empty() ? "" : take_word(words);
  return member.empty() ? name : name + " " + member;
}

Arguments parse_arguments(const Command& command, std::vector<std::string> words) {
  Arguments arguments{.operands = command.takes_rest ? take_rest(command, words) : Words()};
  // CLI11 would give `--out=$UNSET` the next word for its value.
  for (const std::string& word : std::ranges::subrange(words.begin(), std::ranges::find(words, "--"))) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      throw usage_error(command, formatted("`{}` needs a value", word.substr(0, word.size() - 1)));
    }
  }
  const std::vector<Flag> flags = flags_of(command);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> options(flags.size());
  std::ranges::transform(flags, options.begin(), [&](const Flag& flag) { return declare(app, flag); });
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    const bool lacks_value = message.ends_with("missing");
    throw usage_error(command, lacks_value
                                   ? formatted("`{}` needs a value", message.substr(0, message.find(':')))
                                   : error.what());
  }

  bool after_separator = false;
  for (std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(after_separator, true)) continue;
    if (!after_separator && word.starts_with('-')) refuse_unknown(command, word, flags);
    arguments.operands.push_back(std::move(word));
  }
  for (size_t index = 0; index < flags.size(); ++index) {
    if (options[index]->count() > 0)
      arguments.flags[flags[index].name] = checked_values(command, flags[index], *options[index]);
  }
  if (!arguments.has("help") && !arguments.has("version") && !arguments.has("complete"))
    check_operands(command, arguments);
  return arguments;
}

}  // namespace hone::cli
