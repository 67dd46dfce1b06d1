#include <nlohmann/json.hpp>

#include "action/load.hpp"
#include "cli/action_output.hpp"
#include "cli/command.hpp"
#include "cli/secret_input.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const action::SkillPointer skill = action::find_skill(arguments.operands[0]);
  const action::Manifest& manifest = skill->manifest;
  const action::CredentialField& field = action::credential_named(manifest, arguments.operands[1]);
  write_hosts(console.err, manifest.name, action::reachable_hosts(manifest));
  action::store_credential(manifest, field.key, read_credential(field, console));

  const std::string override = action::credential_variable(manifest.name, field.key);
  if (!variable(override.c_str()).empty())
    console.warn(formatted("{} is set, and outranks the vault", override));
  if (console.json) {
    console.document({{"ok", true},
                      {"skill", manifest.name},
                      {"key", field.key},
                      {"hosts", hosts_json(action::reachable_hosts(manifest))}});
  } else {
    console.verdict(true, formatted("stored {} for {}", field.key, manifest.name));
  }
  return Exit::yes;
}

}  // namespace

Command secret_set_command() {
  return {.name = "secret set",
          .position = 320,
          .summary = "Store a skill's credential, from stdin or a hidden prompt",
          .operands = "SKILL KEY",
          .examples = {{"hone secret set stripe secret_key", "Asks for the value"},
                       {"hone secret set stripe secret_key < key.txt", "Reads it"}},
          .run = run};
}

}  // namespace hone::cli
