#include <nlohmann/json.hpp>

#include "action/credentials.hpp"
#include "action/load.hpp"
#include "action/vault.hpp"
#include "cli/command.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

// In the order of CredentialState.
constexpr std::string_view state_names[] = {"unset", "stored", "environment", "withheld"};

struct Row {
  std::string skill;
  std::string key;
  action::CredentialState state = action::CredentialState::stored;
  std::string note;
};

std::vector<Row> stored_rows() {
  std::vector<Row> rows;
  for (const auto& [skill, credentials] : action::read_vault()) {
    for (const auto& [key, stored] : credentials)
      rows.push_back({.skill = skill,
                      .key = key,
                      .note = stored.hosts.empty() ? "" : "for " + join(stored.hosts, ", ")});
  }
  return rows;
}

std::vector<Row> declared_rows(const action::Manifest& manifest) {
  const std::vector<action::CredentialState> states = action::credential_states(manifest);
  std::vector<Row> rows;
  for (const action::CredentialField& field : manifest.credentials) {
    rows.push_back({.skill = manifest.name,
                    .key = field.key,
                    .state = states[rows.size()],
                    .note = field.label + (field.is_required ? "" : " (optional)")});
  }
  return rows;
}

Exit run(const Arguments& arguments, Console& console) {
  const std::vector<Row> rows = arguments.operands.empty()
                                    ? stored_rows()
                                    : declared_rows(action::find_skill(arguments.operands[0])->manifest);
  size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.skill.size() + 1 + row.key.size());
  Json list = Json::array();
  for (const Row& row : rows) {
    const std::string_view state = state_names[static_cast<size_t>(row.state)];
    list.push_back({{"skill", row.skill}, {"key", row.key}, {"state", state}});
    if (console.json) continue;
    console.out.line(trim(formatted("{:{}}  {:11}  {}", row.skill + " " + row.key, width, state,
                                    console.out.paint(Color::dim, row.note))));
  }
  if (console.json) {
    console.document({{"ok", true}, {"credentials", std::move(list)}});
  } else if (rows.empty()) {
    console.note(arguments.operands.empty() ? "nothing is stored" : "this skill needs no credentials");
  }
  return Exit::yes;
}

}  // namespace

Command secret_list_command() {
  return {.name = "secret list",
          .position = 330,
          .summary = "List credentials, without their values",
          .operands = "[SKILL]",
          .examples = {{"hone secret list", "All that is stored"},
                       {"hone secret list jira", "What one skill needs, and what of that is set"}},
          .run = run};
}

}  // namespace hone::cli
