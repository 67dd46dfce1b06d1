#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "install/verify.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using install::Verdict;

Json as_json(std::span<const Verdict> verdicts) {
  Json skills = Json::array();
  for (const Verdict& verdict : verdicts) {
    Json drifts = Json::array();
    for (const auto& [path, kind] : verdict.drifts)
      drifts.push_back({{"path", display(path)}, {"change", kind}});
    skills.push_back({{"name", verdict.name}, {"ok", verdict.drifts.empty()}, {"drift", std::move(drifts)}});
  }
  return skills;
}

void write_drifts(const Verdict& verdict, Console& console) {
  if (verdict.drifts.empty()) return;
  console.verdict(false, verdict.name + " differs from the lock");
  for (const auto& [path, kind] : verdict.drifts)
    console.out.line(formatted("    {:8} {}", kind, printable(display(path))));
}

Exit run(const Arguments& arguments, Console& console) {
  const install::Installation installation(is_global(arguments), console_observer(console));
  installation.require_lock_file();
  const std::vector<Verdict> verdicts =
      install::verify(installation, installation.select(arguments.operands));
  const bool is_ok =
      std::ranges::all_of(verdicts, [](const Verdict& verdict) { return verdict.drifts.empty(); });
  if (console.json) {
    console.document({{"ok", is_ok}, {"skills", as_json(verdicts)}});
  } else if (is_ok) {
    console.verdict(true, counted(verdicts.size(), "skill") + " as locked");
  } else {
    for (const Verdict& verdict : verdicts) write_drifts(verdict, console);
    console.note("`hone install` restores what is missing, and with --force what was changed");
  }
  return is_ok ? Exit::yes : Exit::no;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .position = 120,
          .summary = "Check that installed skills are as the lock says",
          .operands = "[NAME...]",
          .flags = {global_flag()},
          .examples = {{"hone verify", "Name each file that was added, changed or deleted"}},
          .run = run};
}

}  // namespace hone::cli
