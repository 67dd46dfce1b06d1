#include <nlohmann/json.hpp>

#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "cli/picker.hpp"
#include "install/add.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::cli {
namespace {

using install::Offer;

Exit write_offers(std::span<const Offer> offers, Console& console) {
  Json skills = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const Offer& offer : offers) {
    skills.push_back({{"name", offer.name}, {"description", offer.description}, {"folder", offer.folder}});
    rows.push_back({offer.name, shortened(offer.description)});
  }
  if (console.json) {
    console.document({{"ok", true}, {"skills", std::move(skills)}});
  } else {
    write_table(console.out, rows);
  }
  return Exit::yes;
}

std::vector<Offer> choose_skills(const OpenSource& opened, const Arguments& arguments, Console& console) {
  if (!opened.named.empty()) return install::select_offers(opened.offers, opened.named);
  std::vector<Offer> offers = opened.public_offers();
  if (offers.size() == 1 || arguments.has("yes") || arguments.has("all")) return offers;
  if (!can_ask(console)) {
    throw Error(ErrorCode::usage,
                formatted("{} has {}", opened.source.label(), counted(offers.size(), "skill")),
                "see them with --list, then choose with --skill NAME, or take them all with --yes");
  }
  std::vector<Choice> choices;
  for (const Offer& offer : offers)
    choices.push_back({.label = offer.name, .detail = shortened(offer.description, 200)});
  return install::select_offers(offers, pick(console, "Which skills?", std::move(choices)));
}

std::vector<std::string> pick_agents(const install::Scope& scope, Console& console) {
  const std::vector<std::string> usual = scope.default_agents();
  std::vector<Choice> choices;
  for (const Agent& agent : agents()) {
    const install::AgentFolder* folder = scope.folder_of(agent.id);
    if (folder == nullptr) continue;
    choices.push_back(
        {.label = agent.id, .detail = display(folder->path), .is_chosen = is_one_of(agent.id, usual)});
  }
  std::ranges::stable_partition(choices, &Choice::is_chosen);
  return scope.agents_named(pick(console, "For which agents?", std::move(choices)));
}

Exit run(const Arguments& arguments, Console& console) {
  const install::Observer observer = console_observer(console);
  if (arguments.has("list")) {
    install::Fetcher fetcher(fetch_options(arguments), observer);
    return write_offers(open_source(arguments, fetcher).public_offers(), console);
  }
  install::Installation installation(is_global(arguments), observer);
  const install::Scope& scope = installation.scope;
  std::vector<std::string> agents = scope.agents_named(arguments.values("agent"));
  if (agents.empty() && arguments.has("all")) agents = scope.agents_named({{"*"}});

  install::Fetcher fetcher(fetch_options(arguments), observer);
  const OpenSource opened = open_source(arguments, fetcher);
  const std::vector<Offer> offers = choose_skills(opened, arguments, console);
  if (agents.empty())
    agents = may_ask(arguments, console) ? pick_agents(scope, console) : scope.default_agents();
  if (opened.source.kind != install::Source::Kind::git && !opened.source.url.query.empty())
    console.note("the address is recorded without its query, which may be a secret");
  const install::AddOptions options{.layout = {.agents = std::move(agents), .copy = arguments.has("copy")},
                                    .alias = arguments.value("as"),
                                    .force = arguments.has("force")};
  auto packages = install::read_packages(*opened.snapshot, opened.source, offers, fetcher);
  return carry_out(install::plan_add(installation, opened.source, std::move(packages), options), installation,
                   arguments, console);
}

}  // namespace

Command add_command() {
  return {.name = "add",
          .aliases = {"a", "i"},
          .position = 100,
          .summary = "Install skills from a repository, folder, archive or site",
          .operands = "SOURCE",
          .flags = {skill_flag("These skills of the source; '*' for all"),
                    agent_flag("For these agents; '*' for all"),
                    global_flag(),
                    {.name = "list", .help = "Only list the source's skills", .letter = 'l'},
                    yes_flag(),
                    {.name = "all", .help = "Every skill for every agent, asking nothing"},
                    {.name = "copy", .help = "Give each agent a copy rather than a link"},
                    {.name = "as",
                     .help = "Install one skill under another name",
                     .takes = Takes::one,
                     .value_name = "NAME"},
                    full_depth_flag(),
                    force_flag(),
                    accept_risk_flag(),
                    dry_run_flag(),
                    offline_flag(),
                    // `skills` takes this for its telemetry. hone has none.
                    {.name = "metadata", .takes = Takes::one}},
          .examples = {{"hone add anthropics/skills", "Pick from a GitHub repository"},
                       {"hone add anthropics/skills@pdf -a claude-code", "One skill, for one agent"},
                       {"hone add git@example.com:team/skills.git#v2 -y", "All skills at a tag"}},
          .run = run};
}

}  // namespace hone::cli
