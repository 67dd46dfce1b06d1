#include "eval/run/skilled_settings.hpp"

#include "eval/suite/document.hpp"
#include "support/environment.hpp"

namespace hone::eval {
namespace {

Path users_file() {
  const std::string_view named = variable(skilled_settings_variable);
  return named.empty() ? config_folder().parent_path() / "skilled/config.yaml" : real_path(named);
}

sandbox::Variables values_in(const Path& file, std::initializer_list<std::string_view> keys) {
  if (!is_file(file)) return {};
  std::vector<Diagnostic> warnings;
  const Document document(file, warnings);
  Field field = document.root();
  for (const std::string_view key : keys) field = field[key];
  return field.variables();
}

}  // namespace

void export_skilled_variables() {
  for (const auto& [name, value] : values_in(users_file(), {"env"})) setenv(name.c_str(), value.c_str(), 0);
}

void add_skilled_kwargs(std::string_view type, sandbox::Settings& settings) {
  settings.kwargs.merge(values_in(current_folder() / ".skilled.yaml", {"runtime_kwargs", type}));
  const sandbox::Variables users = values_in(users_file(), {"runtime_kwargs", type});
  settings.kwargs.insert(users.begin(), users.end());
  if (users.contains("base_url") && settings.kwargs["base_url"] == users.at("base_url"))
    settings.is_base_url_users = true;
}

}  // namespace hone::eval
