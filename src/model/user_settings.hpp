#pragma once

#include <map>
#include <string>

#include "support/paths.hpp"

namespace hone::model {

struct ProviderSettings {
  std::string base_url;
  std::string key;
};

// What the user keeps in their own folders. No project can change it.
struct UserSettings {
  std::string model;
  std::map<std::string, ProviderSettings> providers;
};

Path user_settings_file();

// hone's file, over skilled's ~/.skilled/credentials.yaml. Read once.
const UserSettings& user_settings();

}  // namespace hone::model
