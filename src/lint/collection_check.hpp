#pragma once

#include <span>
#include <string>
#include <vector>

#include "lint/rule.hpp"
#include "lint/settings.hpp"
#include "support/format.hpp"
#include "support/paths.hpp"

namespace hone::lint {

// The little that is kept of each skill once it has been checked alone.
struct Listed {
  const SkillLocation* location = nullptr;
  std::string name;
  std::string description;
  Range name_range;
  Range description_range;
  bool is_offered_to_model = true;

  // Relative to the collection, so that messages do not depend on where hone runs.
  std::string_view place() const {
    const std::string_view folder = location->folder;
    const size_t skipped = location->surroundings->collection.size() + 1;
    return folder.size() > skipped ? folder.substr(skipped) : base_name(folder);
  }
};

// What a rule sees of the skills that a host would load together.
class CollectionCheck {
 public:
  std::span<const Listed* const> skills;
  const Settings& settings;
  std::vector<std::pair<const Listed*, Finding>> findings;

  void report(const Listed& skill, Finding finding) { findings.emplace_back(&skill, std::move(finding)); }
};

}  // namespace hone::lint
