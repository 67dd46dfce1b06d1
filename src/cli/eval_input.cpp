#include "cli/eval_input.hpp"

#include <charconv>

#include "agent/granted.hpp"
#include "cli/diagnostic_text.hpp"
#include "cli/model_flags.hpp"
#include "eval/report/formats.hpp"
#include "eval/run/skilled_settings.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

std::vector<std::string> all_of(const Arguments& arguments, std::string_view flag) {
  return {arguments.values(flag).begin(), arguments.values(flag).end()};
}

Path existing(std::string_view flag, const std::string& path) {
  if (status_of(path).type != FileType::absent) return real_path(path);
  throw Error(ErrorCode::not_found, formatted("`--{} {}`: it does not exist", flag, path), "check the path");
}

double dollars_of(const Arguments& arguments) {
  if (!arguments.has("max-cost")) return 0;
  const std::string text = replace_all(arguments.value("max-cost"), "$", "");
  double dollars = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), dollars).ptr == text.data() + text.size() &&
      dollars > 0)
    return dollars;
  throw Error(ErrorCode::usage, formatted("`--max-cost` does not take `{}`", arguments.value("max-cost")),
              "give dollars, such as 2.50");
}

void read_shard(const std::string& text, eval::RunOptions& options) {
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, options.shard).ptr;
  const bool is_whole = slash != text.data() && slash + 1 < end && *slash == '/' &&
                        std::from_chars(slash + 1, end, options.shards).ptr == end;
  if (!is_whole || options.shard < 1 || options.shard > options.shards || options.shards > eval::most_repeats)
    throw Error(ErrorCode::usage, formatted("`--shard` does not take `{}`", text),
                "give I/N, with I from 1 to N, such as 2/4");
}

eval::Overrides read_overrides(const Arguments& arguments) {
  if (arguments.has("config"))
    setenv(eval::skilled_settings_variable, existing("config", arguments.value("config")).c_str(), 1);
  eval::export_skilled_variables();
  eval::Overrides overrides{.engine = arguments.value("engine"),
                            .runtime = arguments.value("runtime"),
                            .provider = arguments.value("provider"),
                            .model = arguments.value("model"),
                            .base_url = arguments.value("base-url"),
                            .api_key = arguments.value("api-key"),
                            .judge_model = arguments.value("judge-model"),
                            .engine_kwargs = pairs_of(arguments, {"engine-kwarg", "ek"}),
                            .runtime_kwargs = pairs_of(arguments, {"runtime-kwarg", "rk"}),
                            .parallelism = whole_number(arguments, "parallelism", 0, 1, 256),
                            .adds_baseline = arguments.has("baseline"),
                            .granted = agent::grant_variables(arguments.values("env")),
                            .is_confined = !arguments.has("no-sandbox"),
                            .keeps_workspace = arguments.has("no-delete")};
  for (const std::string& path : arguments.values("allow-read"))
    overrides.readable.push_back(existing("allow-read", path));
  if (arguments.has("workspace")) overrides.workspace = existing("workspace", arguments.value("workspace"));
  return overrides;
}

}  // namespace

Flag eval_format_flag() {
  return {.name = "format",
          .help = "Reports to write",
          .takes = Takes::many,
          .value_name = "FORMAT",
          .choices = {std::begin(eval::format_names), std::end(eval::format_names)}};
}

Flag holdout_folder_flag() {
  return value_flag("holdout-dir", "DIR", "More holdouts, kept away from the skill, in DIR/SKILL");
}

std::vector<Flag> eval_engine_flags() {
  return {repeated_flag("include-case-name", "PATTERN", "Only the cases whose ids match"),
          repeated_flag("exclude-case-name", "PATTERN", "Not those that match"),
          value_flag("engine", "NAME", "hone, claude_code, codex, opencode, qwen_code or qodercli"),
          value_flag("model", "MODEL", "The agent's model, as NAME or PROVIDER/NAME"),
          value_flag("provider", "NAME", "Its provider"),
          base_url_flag(),
          value_flag("api-key", "KEY", "Its key; PROVIDER_API_KEY keeps it from other users of this machine"),
          value_flag("judge-model", "MODEL", "The model of every model judge"),
          repeated_flag("engine-kwarg", "KEY=VALUE", "A setting of the engine; also --ek"),
          repeated_flag("ek", "KEY=VALUE", ""),
          {.name = "runtime",
           .help = "Where trials run",
           .takes = Takes::one,
           .value_name = "TYPE",
           .choices = {std::begin(eval::runtime_names), std::end(eval::runtime_names)}},
          repeated_flag("runtime-kwarg", "KEY=VALUE", "A setting of the environment; also --rk"),
          repeated_flag("rk", "KEY=VALUE", ""),
          env_flag("Let the suite and its agents have this variable"),
          repeated_flag("allow-read", "PATH", "Let them read this"),
          no_sandbox_flag(),
          value_flag("config", "FILE", "Your settings for skilled, if not in their usual place"),
          value_flag("parallelism", "N", "Trials at once"),
          value_flag("max-cost", "DOLLARS", "Start no more trials once this is spent"),
          value_flag("max-tokens", "N", "The same, in tokens"),
          eval_format_flag(),
          value_flag("output-dir", "DIR", "Where iterations go, in place of SKILL-workspace")};
}

sandbox::Variables pairs_of(const Arguments& arguments, std::initializer_list<std::string_view> flags) {
  sandbox::Variables pairs;
  for (const std::string_view flag : flags) {
    for (const std::string& word : arguments.values(flag)) {
      const size_t equals = word.find('=');
      if (equals == 0 || equals == std::string::npos)
        throw Error(ErrorCode::usage, formatted("`--{}` takes KEY=VALUE", flag));
      pairs[word.substr(0, equals)] = word.substr(equals + 1);
    }
  }
  return pairs;
}

eval::RunOptions read_run_options(const Arguments& arguments) {
  eval::RunOptions options{
      .overrides = read_overrides(arguments),
      .include = all_of(arguments, "include-case-name"),
      .exclude = all_of(arguments, "exclude-case-name"),
      .home = arguments.value("output-dir"),
      .repeats = std::max<size_t>(whole_number(arguments, "iteration", 1, 0, eval::most_repeats), 1),
      .formats = all_of(arguments, "format"),
      .budget = {dollars_of(arguments), whole_number(arguments, "max-tokens", 0, 1, 1'000'000'000'000)},
      .resumes = arguments.has("resume"),
      .reuses = arguments.has("reuse")};
  if (arguments.has("shard")) read_shard(arguments.value("shard"), options);
  return options;
}

std::string suite_operand(const Arguments& arguments) {
  return arguments.operands.empty() ? "" : arguments.operands[0];
}

eval::Suite open_suite(const std::string& operand, const eval::Overrides& overrides, Console& console,
                       const eval::LoadOptions& options) {
  eval::Suite suite = eval::load_suite(eval::find_suite(operand), options);
  for (const Diagnostic& warning : suite.warnings) write_diagnostic(console.err, warning);
  eval::apply_overrides(suite, overrides);
  return suite;
}

}  // namespace hone::cli
