#pragma once

#include <map>
#include <string>
#include <vector>

#include "author/source_watch.hpp"
#include "gateway/catalogue.hpp"

namespace hone::gateway {

// The skills that a command's operands mean, kept in step with their files. A skill that is broken by an edit
// stays as it last was. It blocks, and is for one thread at a time.
class Library {
 public:
  // Throws if there is not one skill that can be served.
  explicit Library(std::span<const std::string> operands);

  const CataloguePointer& catalogue() const { return catalogue_; }

  // Readable when it is worth calling refresh().
  int descriptor() const { return watch_.descriptor(); }
  // True if the catalogue is now another.
  bool refresh();

 private:
  struct Entry {
    SkillLocation location;
    ServedSkill skill;
  };

  struct Reading {
    std::map<std::string, Entry> entries;               // By source file.
    std::vector<std::pair<std::string, Error>> errors;  // With the name of the skill that is kept, if one is.
    Folders folders;
  };

  std::vector<SkillLocation> locate() const;
  Reading read(const std::vector<SkillLocation>& locations) const;
  Reading read_again();
  void add(Reading& reading, const SkillLocation& location, ServedSkill skill,
           std::optional<Error> error) const;
  void watch_places();
  bool watch(const Folders& folders);
  bool concerns_skills(const Path& changed) const;
  bool adopt(Reading reading);

  std::vector<Path> places_;
  SourceWatch watch_;
  Folders skill_folders_;  // Those that are watched, but for the parents of places.
  std::map<std::string, Entry> entries_;
  CataloguePointer catalogue_;
  size_t generation_ = 0;
};

}  // namespace hone::gateway
