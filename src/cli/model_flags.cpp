#include "cli/model_flags.hpp"

#include <charconv>

#include "support/format.hpp"

namespace hone::cli {

Flag value_flag(std::string_view name, std::string_view value_name, std::string_view help) {
  return {.name = name, .help = help, .takes = Takes::one, .value_name = value_name};
}

Flag repeated_flag(std::string_view name, std::string_view value_name, std::string_view help) {
  return {.name = name, .help = help, .takes = Takes::many, .value_name = value_name};
}

Flag base_url_flag() {
  return value_flag("base-url", "URL", "Where the model's provider is; its key goes there");
}

Flag env_flag(std::string_view help) {
  return repeated_flag("env", "NAME[=VALUE]", help);
}

Flag no_sandbox_flag() {
  return {.name = "no-sandbox", .help = "Run commands with all your rights"};
}

uint64_t whole_number(const Arguments& arguments, std::string_view flag, uint64_t fallback, uint64_t least,
                      uint64_t most) {
  if (!arguments.has(flag)) return fallback;
  const std::string text = arguments.value(flag);
  uint64_t number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem == std::errc() && end == text.data() + text.size() && number >= least && number <= most)
    return number;
  throw Error(ErrorCode::usage, formatted("`--{}` does not take `{}`", flag, text),
              formatted("give a whole number from {} to {}", least, with_separators(most)));
}

}  // namespace hone::cli
