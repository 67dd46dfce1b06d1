#include <nlohmann/json.hpp>

#include "agent/doctor.hpp"
#include "cli/command.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

Json as_json(const agent::Checkup& checkup) {
  return {{"name", checkup.name},
          {"present", checkup.is_present},
          {"detail", checkup.detail},
          {"neededFor", checkup.needed_for},
          {"hint", checkup.remedy}};
}

void write_checkup(const agent::Checkup& checkup, Console& console) {
  console.verdict(checkup.is_present, formatted("{:12}{}", checkup.name, checkup.detail));
  if (checkup.is_present) return;
  console.out.line(
      formatted("{:14}{}", "", console.out.paint(Color::dim, "needed for " + checkup.needed_for)));
  if (!checkup.remedy.empty()) console.out.line(formatted("{:14}{}", "", printable(checkup.remedy)));
}

// Nothing is needed by every user, so what is missing is no failure.
Exit run(const Arguments& /*arguments*/, Console& console) {
  Json checks = Json::array();
  for (const agent::Checkup& checkup : agent::check_this_machine()) {
    checks.push_back(as_json(checkup));
    if (!console.json) write_checkup(checkup, console);
  }
  if (console.json) console.document({{"ok", true}, {"checks", std::move(checks)}});
  return Exit::yes;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .position = 980,
          .summary = "Say what this machine has, and how to get what it lacks",
          .examples = {{"hone doctor", "The sandbox, Ollama, Node, git and agents"}},
          .run = run};
}

}  // namespace hone::cli
