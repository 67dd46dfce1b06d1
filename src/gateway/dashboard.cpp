#include "gateway/dashboard.hpp"

#include "action/credentials.hpp"
#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> state_names = {"unset", "stored", "environment", "withheld"};
constexpr std::array<std::string_view, 3> source_names = {"skill", "credential", "user"};
constexpr std::array<std::string_view, 3> effect_names = {"unstated", "read", "write"};

Json credentials_of(const action::Manifest& manifest) {
  const std::vector<action::CredentialState> states = action::credential_states(manifest);
  Json fields = Json::array();
  for (const action::CredentialField& field : manifest.credentials) {
    fields.push_back({{"key", field.key},
                      {"label", field.label},
                      {"kind", field.kind},
                      {"placeholder", field.placeholder},
                      {"help", field.help},
                      {"required", field.is_required},
                      {"secret", field.is_secret},
                      {"state", state_names.at(static_cast<size_t>(states[fields.size()]))}});
  }
  return fields;
}

Json hosts_of(const action::Manifest& manifest) {
  Json hosts = Json::array();
  for (const action::ReachableHost& host : action::reachable_hosts(manifest))
    hosts.push_back({{"host", host.host}, {"source", source_names.at(static_cast<size_t>(host.source))}});
  return hosts;
}

Json actions_of(const ServedSkill& skill) {
  Json actions = Json::array();
  for (const ServedAction& served : skill.actions) {
    const action::Action& action = *served.definition;
    actions.push_back({{"name", action.name},
                       {"description", action.description},
                       {"effect", effect_names.at(static_cast<size_t>(action.effect))},
                       {"field", served.field},
                       {"tool", served.tool},
                       {"params", parse_ordered_json(action.params)}});
  }
  return actions;
}

Json summary_of(const ServedSkill& skill) {
  const action::Manifest none;
  const action::Manifest& manifest = skill.code ? skill.code->manifest : none;
  return {{"name", skill.name()},
          {"title", skill.title()},
          {"description", skill.description()},
          {"version", manifest.version},
          {"emoji", manifest.emoji},
          {"logo", manifest.logo},
          {"actionCount", skill.actions.size()},
          {"credentials", manifest.credentials.empty() ? Json::array() : credentials_of(manifest)}};
}

Response not_found(std::string_view name) {
  return error_response(404, "Skill not found: " + shortened(name));
}

}  // namespace

Response dashboard_page(const Caller* caller) {
  const std::string nonce = random_text();
  std::string page = replace_all(embedded_file("web/dashboard/index.html"), "{{nonce}}", nonce);
  page = replace_all(page, "/* style */", embedded_file("web/dashboard/style.css"));
  page = replace_all(page, "/* script */", embedded_file("web/dashboard/main.js"));
  Response response{.body = std::move(page),
                    .type = "text/html; charset=utf-8",
                    .headers = formatted(
                        "Content-Security-Policy: default-src 'none'; script-src 'nonce-{0}'; "
                        "style-src 'nonce-{0}'; img-src data:; connect-src 'self'; base-uri 'none'; "
                        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
                        "Referrer-Policy: no-referrer\r\n",
                        nonce)};
  if (caller == nullptr) response.headers += ask_for_token;
  if (caller == nullptr || !caller->is_owner()) response.status = caller == nullptr ? 401 : 403;
  return response;
}

Response dashboard_catalogue(const Catalogue& catalogue) {
  Json skills = Json::array();
  for (const ServedSkill& skill : catalogue.skills) skills.push_back(summary_of(skill));
  Json problems = Json::array();
  for (const Problem& problem : catalogue.problems)
    problems.push_back({{"skill", problem.skill}, {"message", problem.message}});
  return {.body = wire_text({{"skills", std::move(skills)}, {"problems", std::move(problems)}})};
}

Response dashboard_skill(const Catalogue& catalogue, std::string_view name) {
  const ServedSkill* skill = catalogue.find(name);
  if (skill == nullptr) return not_found(name);
  Json detail = summary_of(*skill);
  detail["doc"] = skill->doc();
  detail["actions"] = actions_of(*skill);
  detail["hosts"] = skill->code ? hosts_of(skill->code->manifest) : Json::array();
  return {.body = wire_text(detail)};
}

Response change_credentials(const Catalogue& catalogue, std::string_view name, std::string_view body) {
  const ServedSkill* skill = catalogue.find(name);
  if (skill == nullptr || !skill->code) return not_found(name);
  const action::Manifest& manifest = skill->code->manifest;
  const Json request = parse_ordered_json(body);
  const Json& values = value_at(request, "values");
  const auto is_value = [](const Json& value) { return value.is_string() || value.is_null(); };
  if (!values.is_object() || !std::ranges::all_of(values, is_value))
    return error_response(400, "`values` must be an object of strings, with null for one to remove");
  // A credential is tied to the hosts that its owner saw, and the skill may have been edited since.
  if (value_at(request, "hosts") != hosts_of(manifest))
    return error_response(
        409, "The hosts that this skill reaches have changed; reload the page and look them over");

  for (const auto& [key, value] : values.get_ref<const Json::object_t&>()) {
    if (value.is_null()) action::remove_credential(manifest.name, key);
    if (value.is_string()) action::store_credential(manifest, key, trim(value.get_ref<const std::string&>()));
  }
  return dashboard_skill(catalogue, name);
}

}  // namespace hone::gateway
