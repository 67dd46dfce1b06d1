#pragma once

#include "agent/builtin/tool.hpp"
#include "agent/engine.hpp"

namespace hone::agent {

// The skills of one conversation, and how much of each the model has been shown: at first a name and a
// description, on activation the instructions and a list of files, and a file only when it reads one.
class Catalogue {
 public:
  struct Entry {
    PlacedSkill placed;
    std::string description;
    std::string body;
    bool is_offered = true;  // To the model. Otherwise only the user may start it.
    bool is_active = false;
  };

  explicit Catalogue(std::span<const PlacedSkill> skills);

  std::span<Entry> entries() { return entries_; }
  // The skill that a message starts by naming, as in "/pdf merge these".
  Entry* named_by(std::string_view message);
  // The skill whose SKILL.md this is.
  Entry* at(std::string_view path);

  // Marks it active, and gives what the model is to be shown.
  static std::string activate(Entry& entry, bool has_tools);
  // Nothing if no skill is on offer. This object must outlive it.
  std::optional<Tool> activation_tool();

 private:
  std::vector<Entry> entries_;
};

}  // namespace hone::agent
