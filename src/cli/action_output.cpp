#include "cli/action_output.hpp"

#include <nlohmann/json.hpp>

#include "action/load.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

struct SourceWords {
  std::string_view id;
  std::string_view note;
};

// In the order of ReachableHost::Source.
constexpr SourceWords source_words[] = {
    {"skill", ""}, {"credential", " (from a credential)"}, {"user", " (from `hone allow`)"}};

const SourceWords& words_for(const action::ReachableHost& host) {
  return source_words[static_cast<size_t>(host.source)];
}

}  // namespace

std::string action_skill_name(const std::string& operand, Console& console) {
  try {
    return action::find_skill(operand)->manifest.name;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::usage || !action::is_skill_name(operand)) throw;
  }
  console.note(formatted("no action skill `{}` can be loaded here, so this goes by its name alone", operand));
  return operand;
}

void write_hosts(Stream& stream, std::string_view skill, std::span<const action::ReachableHost> hosts) {
  stream.line(formatted("{} can reach{}", skill, hosts.empty() ? " no host yet" : ":"));
  for (const action::ReachableHost& host : hosts) {
    stream.line(formatted("  {}{}{}", printable(host.host), host.host == "*" ? " (any public host)" : "",
                          stream.paint(Color::dim, words_for(host).note)));
  }
}

Json hosts_json(std::span<const action::ReachableHost> hosts) {
  Json list = Json::array();
  for (const action::ReachableHost& host : hosts)
    list.push_back({{"host", host.host}, {"source", words_for(host).id}});
  return list;
}

}  // namespace hone::cli
