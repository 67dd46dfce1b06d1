#include "gateway/mcp_server.hpp"

#include "gateway/names.hpp"
#include "gateway/offer.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

// Claude Code cuts a server's instructions off at 2 KB.
constexpr size_t instructions_size = 1800;
constexpr size_t shortest_summary = 20;

// Some agents show a model only the names of tools, so this is all that it knows of the skills at first.
std::string instructions_for(const Catalogue& catalogue, std::string_view activating_tool) {
  if (catalogue.skills.empty()) return "";
  std::string text = formatted(
      "When a task fits one of these skills, first call `{}` with its name, and follow what that says.",
      activating_tool);
  const size_t share = instructions_size / catalogue.skills.size();
  for (const ServedSkill& skill : catalogue.skills) {
    const std::string entry = formatted("\n- {}: ", skill.name());
    const bool has_room = share >= entry.size() + shortest_summary;
    text += has_room ? entry + shortened(skill.description(), share - entry.size()) : "\n- " + skill.name();
  }
  return text;
}

}  // namespace

mcp::Server make_mcp_server(const ViewPointer& view, Dispatcher& dispatcher, Background& files,
                            bool is_compact) {
  std::vector<Offer> offers = reading_offers(view, files);
  std::ranges::move(action_offers(view, dispatcher), std::back_inserter(offers));
  if (is_compact) offers = compact_offers(view, std::move(offers));

  std::vector<mcp::Tool> tools;
  for (Offer& offer : offers) tools.push_back(std::move(offer.tool));
  auto call = [offers = std::move(offers)](size_t tool, const Json& arguments, mcp::FinishCall finish) {
    offers[tool].run(arguments, std::move(finish));
  };
  const mcp::ServerIdentity identity{
      .instructions = instructions_for(view->catalogue, is_compact ? "describe" : activate_tool),
      .tools_may_change = true};
  return {identity, tools, std::move(call)};
}

}  // namespace hone::gateway
