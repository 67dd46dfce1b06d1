#include "action/manifest.hpp"

#include "action/host_pattern.hpp"
#include "skill/name.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone::action {
namespace {

constexpr size_t most_actions = 1000;
constexpr size_t most_credentials = 100;
constexpr size_t most_hosts = 1000;

void require(bool condition, const std::string& problem, std::string hint = {}) {
  if (!condition) throw Error(ErrorCode::invalid_input, problem, std::move(hint));
}

std::string text_member(const Json& object, const char* key) {
  const Json& value = value_at(object, key);
  require(value.is_null() || value.is_string(), formatted("`{}` must be text", key));
  return value.is_null() ? "" : value.get<std::string>();
}

bool is_identifier(std::string_view name) {
  const auto is_allowed = [](char byte) { return is_alphanumeric(byte) || byte == '_' || byte == '-'; };
  return !name.empty() && name.size() <= longest_name && is_alphanumeric(name[0]) &&
         std::ranges::all_of(name, is_allowed);
}

Action read_action(const std::string& name, const Json& action) {
  require(is_identifier(name) && !is_digit(name[0]),
          formatted("`{}` cannot be the name of an action", shortened(name)),
          "start with a letter, and use at most 64 letters, digits, `_` and `-`");
  const std::string effect = text_member(action, "effect");
  require(is_one_of(effect, {"", "read", "write"}),
          formatted("`effect` of the action `{}` is not valid", name), R"(write "read" or "write")");
  const Json& params = value_at(action, "params");
  const Json& returns = value_at(action, "returns");
  require(value_at(params, "type") == "object" && (returns.is_null() || returns.is_object()),
          formatted("the schemas of the action `{}` are not valid", name));
  const Effect stated = effect == "read" ? Effect::read : Effect::write;
  return {.name = name,
          .description = text_member(action, "description"),
          .effect = effect.empty() ? Effect::unstated : stated,
          .params = params.dump(),
          .returns = returns.is_null() ? "" : returns.dump()};
}

CredentialField read_credential(const Json& field) {
  CredentialField credential{.key = text_member(field, "key"),
                             .label = text_member(field, "label"),
                             .kind = text_member(field, "kind"),
                             .placeholder = text_member(field, "placeholder"),
                             .help = text_member(field, "help"),
                             .is_required = value_at(field, "required") != false};
  require(is_identifier(credential.key),
          formatted("`{}` cannot be the key of a credential", shortened(credential.key)),
          "use at most 64 letters, digits, `_` and `-`");
  // Authors do give a token the kind `text`.
  static const Regex secret_key(
      "(?i)(token|secret|password|passphrase|(api|app|access|private|secret)[_-]?key)$");
  credential.is_secret = !is_one_of(credential.kind, {"text", "url"}) || secret_key.matches(credential.key);
  return credential;
}

std::vector<std::string> read_hosts(const Json& list, const Manifest& manifest) {
  require(list.is_array() && list.size() <= most_hosts, "`hosts` must be a list of at most 1,000 hosts");
  Credentials samples;
  for (const CredentialField& field : manifest.credentials) samples.emplace(field.key, "sample");
  std::vector<std::string> hosts;
  for (const Json& item : list) {
    const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    require(item.is_string() && HostPattern::parse(text, samples),
            formatted("`{}` in `hosts` is not a host", shortened(text)),
            "write api.example.com, *.example.com, or {key}.example.com with the key of a credential");
    hosts.push_back(text);
  }
  return hosts;
}

}  // namespace

const Action* Manifest::find_action(std::string_view action) const {
  const auto found = std::ranges::find(actions, action, &Action::name);
  return found == actions.end() ? nullptr : &*found;
}

const CredentialField* Manifest::find_credential(std::string_view key) const {
  const auto found = std::ranges::find(credentials, key, &CredentialField::key);
  return found == credentials.end() ? nullptr : &*found;
}

bool is_skill_name(std::string_view name) {
  return is_identifier(name) && name == lower_case(name);
}

Manifest parse_manifest(std::string_view json) {
  const Json document = parse_ordered_json(json);
  require(document.is_object(), formatted("its schemas nest more than {} levels deep", most_json_depth));
  Manifest manifest{.name = text_member(document, "name"),
                    .title = text_member(document, "title"),
                    .description = text_member(document, "description"),
                    .doc = text_member(document, "doc"),
                    .emoji = text_member(document, "emoji"),
                    .logo = text_member(document, "logo"),
                    .version = text_member(document, "version"),
                    .license = text_member(document, "license"),
                    .uses_browser = value_at(document, "browser") == true,
                    .json = document.dump()};
  require(is_skill_name(manifest.name),
          formatted("`{}` cannot be the name of a skill", shortened(manifest.name)),
          "give it a `name` of at most 64 of a-z, 0-9, `-` and `_`");

  const Json& actions = value_at(document, "actions");
  require(actions.is_object() && !actions.empty() && actions.size() <= most_actions,
          "`actions` must have from 1 to 1,000 actions");
  for (const auto& [name, action] : actions.items()) manifest.actions.push_back(read_action(name, action));

  const Json& credentials = value_at(document, "credentialFields");
  require(credentials.is_array() && credentials.size() <= most_credentials,
          "it may have at most 100 credentials");
  for (const Json& field : credentials) manifest.credentials.push_back(read_credential(field));
  manifest.hosts = read_hosts(value_at(document, "hosts"), manifest);
  return manifest;
}

std::string prompt_text(const Manifest& manifest) {
  if (!trim(manifest.doc).empty()) return std::string(trim(manifest.doc));
  std::string text = formatted("# {}\n\n{}\n", manifest.title, manifest.description);
  for (const Action& action : manifest.actions)
    text += formatted("\n- `{} {}`: {}", manifest.name, action.name, action.description);
  return text;
}

}  // namespace hone::action
