#include "lint/audit/file_check.hpp"
#include "support/secrets.hpp"

namespace hone::lint::rules {
namespace {

constexpr std::string_view next_step = "revoke it, and read it from the environment instead";

// In a .env file a credential needs no telltale form.
void check_settings_of_secrets(FileCheck& check) {
  static const Regex setting(
      R"((?i)^(?:export )?([\w./:-]*(?:key|secret|token|password|passwd))[ \t]*=[ \t]*["']?([^\s"'#]{8,}))");
  for (const Match& match : setting.find_all(check.text)) {
    if (is_placeholder_value(match.groups[1].in(check.text)) ||
        !find_secrets(match.range.in(check.text)).empty())
      continue;
    check.report(
        {.range = match.groups[1],
         .message = formatted("`{}` is set in a file of credentials", match.groups[0].in(check.text)),
         .hint = std::string(next_step)});
  }
}

void check_file(FileCheck& check) {
  const std::vector<Secret> secrets = find_secrets(check.text);
  const bool is_secret_file = check.file.standing == Standing::secret;
  for (const Secret& secret : secrets) {
    check.report({.range = secret.range,
                  .message = formatted("this is {}", secret.description),
                  .hint = std::string(next_step),
                  .level = secret.is_certain || is_secret_file ? Level::error : Level::warn});
  }
  if (is_secret_file) check_settings_of_secrets(check);
}

}  // namespace

extern const Rule secret = {
    .id = "secret",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "A credential in a file",
    .explanation = R"md(
Tokens of well-known services, private keys and passwords in addresses are errors, and `hone build` refuses to ship
them. Signed web tokens, and random text assigned to a name like `api_key`, are warnings. Placeholders are not
reported. The value is never printed.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
