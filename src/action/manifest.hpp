#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What an action skill says of itself. All of it is a stranger's text.
namespace hone::action {

enum class Effect : uint8_t { unstated, read, write };

struct Action {
  std::string name;  // Letters, digits, "_" and "-", starting with a letter.
  std::string description;
  Effect effect = Effect::unstated;
  // JSON Schema (draft 7), as text. Only a recursive schema has a $ref, which points into itself.
  std::string params;   // Its type is always "object".
  std::string returns;  // Empty if the action does not say.
};

struct CredentialField {
  std::string key;
  std::string label;
  std::string kind;  // As the author wrote it: password, text, textarea, url or oauth2.
  std::string placeholder;
  std::string help;
  bool is_required = true;
  bool is_secret = true;  // False for a plain setting, such as a region or an address.
};

struct Manifest {
  std::string name;  // a-z, 0-9, "_" and "-".
  std::string title;
  std::string description;
  std::string doc;
  std::string emoji;
  std::string logo;  // SVG, unchecked.
  std::string version;
  std::string license;
  std::vector<Action> actions;
  std::vector<CredentialField> credentials;
  // Those that it declares, or else the addresses in its own code: "api.example.com", "*.example.com",
  // "{team}.example.com".
  std::vector<std::string> hosts;
  bool uses_browser = false;
  // All of the above as one object, in the shape that `GET /manifest/:skill` answers with.
  std::string json;

  // Null if there is none.
  const Action* find_action(std::string_view action) const;
  const CredentialField* find_credential(std::string_view key) const;
};

bool is_skill_name(std::string_view name);

// Reads what a worker reported. Throws an Error that says what the author must change.
Manifest parse_manifest(std::string_view json);

// What an agent's system prompt should hold about the skill.
std::string prompt_text(const Manifest& manifest);

}  // namespace hone::action
