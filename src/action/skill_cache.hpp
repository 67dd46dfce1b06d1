#pragma once

#include <optional>

#include "action/load.hpp"
#include "support/stamp.hpp"

namespace hone::action {

// The bytecode and manifest of one skill, kept for as long as nothing that went into them changes.
class SkillCache {
 public:
  explicit SkillCache(const SkillLocation& location);

  std::optional<Load> find() const;
  // `started` is from before any of the inputs was read.
  void save(const Load& load, int64_t started) const;

 private:
  std::string source_;
  Stamp stamp_;
};

}  // namespace hone::action
