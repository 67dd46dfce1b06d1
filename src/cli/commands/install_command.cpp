#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/restore.hpp"
#include "support/format.hpp"

namespace hone::cli {

Command add_command();

namespace {

std::vector<Flag> own_flags() {
  return {{.name = "frozen", .help = "Fail rather than change the lock"},
          global_flag(),
          agent_flag("Agents for entries of the lock that name none"),
          yes_flag(),
          force_flag(),
          accept_risk_flag(),
          dry_run_flag(),
          offline_flag()};
}

// With a source it is `add`, as in `skills`, so it takes add's flags too, unlisted.
std::vector<Flag> flags_of_add_alone() {
  const std::vector<Flag> own = own_flags();
  std::vector<Flag> flags = add_command().flags;
  std::erase_if(flags, [&](const Flag& flag) { return std::ranges::count(own, flag.name, &Flag::name) > 0; });
  for (Flag& flag : flags) flag.help = "";
  return flags;
}

Exit run(const Arguments& arguments, Console& console) {
  if (!arguments.operands.empty()) {
    if (!arguments.has("frozen")) return add_command().run(arguments, console);
    throw Error(ErrorCode::usage, "`--frozen` takes no source", "add the source first, with `hone add`");
  }
  for (const Flag& flag : flags_of_add_alone()) {
    if (!arguments.has(flag.name)) continue;
    throw Error(ErrorCode::usage, formatted("`--{}` needs a source", flag.name), "see `hone add --help`");
  }
  const install::Observer observer = console_observer(console);
  install::Installation installation(is_global(arguments), observer);
  installation.require_lock_file();
  install::Fetcher fetcher(fetch_options(arguments), observer);
  const install::RestoreOptions options{.agents = installation.scope.agents_named(arguments.values("agent")),
                                        .frozen = arguments.has("frozen"),
                                        .force = arguments.has("force")};
  return carry_out(install::plan_restore(installation, fetcher, options), installation, arguments, console);
}

}  // namespace

Command install_command() {
  std::vector<Flag> flags = own_flags();
  std::ranges::copy(flags_of_add_alone(), std::back_inserter(flags));
  return {.name = "install",
          .aliases = {"experimental_install"},
          .position = 110,
          .summary = "Restore the skills of the lock, exactly",
          .operands = "[SOURCE]",
          .flags = std::move(flags),
          .examples = {{"hone install", "After a clone or a pull"},
                       {"hone install --frozen", "In CI"},
                       {"hone install SOURCE", "The same as `hone add SOURCE`"}},
          .run = run};
}

}  // namespace hone::cli
