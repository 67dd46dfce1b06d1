#include "author/action_page.hpp"

#include <nlohmann/json.hpp>

#include "action/credentials.hpp"
#include "skill/name.hpp"
#include "support/format.hpp"
#include "support/template.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

std::string within_limit(std::string_view description) {
  if (character_count(description) <= longest_description) return std::string(description);
  size_t end = 0;
  for (size_t count = 1; count < longest_description; ++count) next_character(description, end);
  return formatted("{}…", description.substr(0, end));
}

std::string frontmatter_for(const Skill& source, const action::Manifest& manifest) {
  if (!source.name.empty()) return std::string(trim(source.source.substr(0, source.frontmatter.body_begin)));
  const std::string license =
      manifest.license.empty() ? "" : formatted("license: {}\n", yaml_quoted(manifest.license));
  return formatted("---\nname: {}\ndescription: {}\n{}---", yaml_quoted(slug_of(manifest.name)),
                   yaml_quoted(within_limit(trim(manifest.description))), license);
}

}  // namespace

Skill as_agent_skill(const Skill& source, const action::Manifest& manifest) {
  nlohmann::json credentials = nlohmann::json::array();
  for (const action::CredentialField& field : manifest.credentials) {
    credentials.push_back({{"variable", action::credential_variable(manifest.name, field.key)},
                           {"label", field.label},
                           {"is_required", field.is_required}});
  }
  SkillLocation location = source.location;
  location.file = path_in(location.folder, skill_file_name);
  return parse_skill(location, render_template("templates/built-actions/SKILL.md",
                                               {{"frontmatter", frontmatter_for(source, manifest)},
                                                {"name", manifest.name},
                                                {"action", manifest.actions[0].name},
                                                {"credentials", std::move(credentials)},
                                                {"uses_browser", manifest.uses_browser},
                                                {"doc", action::prompt_text(manifest)}}));
}

}  // namespace hone
