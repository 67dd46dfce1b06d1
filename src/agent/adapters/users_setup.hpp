#pragma once

#include "sandbox/sandbox.hpp"
#include "support/json.hpp"

// Reading how the user has set an agent up. Only what leads to a model is ever taken from it.
namespace hone::agent {

// The folder that a variable names, or else this one below the user's home.
Path users_folder(const char* variable_name, std::string_view usual);

// A settings file, which may have comments and trailing commas. Null if it is absent or makes no sense.
nlohmann::json read_users_json(const Path& path);

// Those of hone's own variables whose names match.
sandbox::Variables users_variables(std::string_view pattern);

// The members of a JSON object, as text.
sandbox::Variables variables_in(const nlohmann::json& object);

// The strings, at any depth, whose names are those of keys and tokens.
std::vector<std::string> credentials_in(const nlohmann::json& value);

}  // namespace hone::agent
