#include <nlohmann/json.hpp>

#include "action/grants.hpp"
#include "action/load.hpp"
#include "cli/action_output.hpp"
#include "cli/command.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit list_hosts(const action::Manifest& manifest, Console& console) {
  const std::vector<action::ReachableHost> hosts = action::reachable_hosts(manifest);
  if (console.json) {
    console.document({{"ok", true}, {"skill", manifest.name}, {"hosts", hosts_json(hosts)}});
  } else {
    write_hosts(console.out, manifest.name, hosts);
  }
  return Exit::yes;
}

Exit run(const Arguments& arguments, Console& console) {
  const bool removes = arguments.has("remove");
  if (arguments.operands.size() == 1) {
    if (removes) throw Error(ErrorCode::usage, "`--remove` needs a HOST", "see `hone allow SKILL` for them");
    return list_hosts(action::find_skill(arguments.operands[0])->manifest, console);
  }
  const action::HostPattern host = action::parse_grant(arguments.operands[1]);
  const std::string skill = action_skill_name(arguments.operands[0], console);
  const bool has_changed = removes ? action::revoke_host(skill, host) : action::grant_host(skill, host);
  if (removes && !has_changed) {
    throw Error(ErrorCode::not_found,
                formatted("{} was not added to {} with `hone allow`", host.text(), skill),
                "see `hone allow SKILL` for its hosts");
  }
  if (console.json) {
    console.document({{"ok", true}, {"skill", skill}, {"host", host.text()}, {"changed", has_changed}});
  } else {
    console.verdict(true, removes ? formatted("removed {} from the hosts of {}", host.text(), skill)
                                  : formatted("{} may reach {}, with its credentials", skill, host.text()));
  }
  return Exit::yes;
}

}  // namespace

Command allow_command() {
  return {.name = "allow",
          .position = 350,
          .summary = "Let an action skill reach another host",
          .operands = "SKILL [HOST]",
          .flags = {{.name = "remove", .help = "Take the host back"}},
          .examples = {{"hone allow aws '*.amazonaws.com'", "Every host below a domain"},
                       {"hone allow grafana localhost:3000", "One port of a private address"},
                       {"hone allow grafana", "What it can reach now"}},
          .run = run};
}

}  // namespace hone::cli
