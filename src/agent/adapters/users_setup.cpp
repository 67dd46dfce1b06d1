#include "agent/adapters/users_setup.hpp"

#include <unistd.h>

#include "support/environment.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/settings_file.hpp"

namespace hone::agent {
namespace {

// Anything shorter is a placeholder, and to mask it would spoil ordinary text.
constexpr size_t shortest_credential = 8;

std::string without_matches(const Regex& pattern, std::string_view text) {
  std::vector<Edit> cuts;
  for (const Match& match : pattern.find_all(text)) cuts.push_back({.range = match.range});
  return apply_edits(text, cuts);
}

void gather_credentials(const nlohmann::json& value, std::vector<std::string>& found) {
  static const Regex credential(R"((?i)key|token|secret|password|authorization|headers|^access$|^refresh$)");
  if (!value.is_structured()) return;
  for (const auto& member : value.items()) {
    const std::string text = member.value().is_string() ? member.value().get<std::string>() : "";
    if (text.size() >= shortest_credential && member.key() != "envKey" && credential.matches(member.key()))
      found.push_back(text);
    gather_credentials(member.value(), found);
  }
}

}  // namespace

Path users_folder(const char* variable_name, std::string_view usual) {
  const std::string_view chosen = variable(variable_name);
  return chosen.empty() ? home_folder() / usual : real_path(chosen);
}

nlohmann::json read_users_json(const Path& path) {
  if (!is_file(path)) return nullptr;
  // Each skips strings, so that nothing in one is taken for it.
  static const Regex comment(R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|//.*|/\*(?s:.*?)\*/)");
  static const Regex trailing_comma(R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|,(?=\s*+[\]}]))");
  return parse_json(without_matches(trailing_comma, without_matches(comment, read_edited_file(path))));
}

sandbox::Variables users_variables(std::string_view pattern) {
  const Regex wanted(pattern);
  sandbox::Variables found;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('='));
    if (name.size() + 1 < text.size() && wanted.matches(name))
      found.emplace(name, text.substr(name.size() + 1));
  }
  return found;
}

sandbox::Variables variables_in(const nlohmann::json& object) {
  sandbox::Variables variables;
  if (!object.is_object()) return variables;
  for (const auto& member : object.items()) variables[member.key()] = as_text(member.value());
  return variables;
}

std::vector<std::string> credentials_in(const nlohmann::json& value) {
  std::vector<std::string> found;
  gather_credentials(value, found);
  return found;
}

}  // namespace hone::agent
