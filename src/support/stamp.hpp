#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace hone {

// What lets a build be skipped: a record in the cache of everything that the last one read and wrote, by
// size, inode and change time, so that checking it reads no file.
class Stamp {
 public:
  // `place` says which build this is; `recipe` is all that it depends on apart from the paths given to
  // save().
  Stamp(std::string place, std::string_view recipe);

  struct Current {
    std::vector<std::string> sources;
    std::string product;
  };

  // What was saved of the last build, if neither its sources, its outputs nor the recipe have changed since.
  std::optional<Current> current() const;
  // Does nothing if a source changed at or after `started`, as the build may have read it before the change.
  // `product` is for a build whose result is kept nowhere else.
  void save(std::span<const std::string> sources, std::span<const std::string> outputs, int64_t started,
            std::string_view product = {}) const;

 private:
  std::string place_;
  std::string recipe_hash_;
};

std::string signature_of(const FileStatus& status);
// Of hone itself, for a recipe.
const std::string& program_signature();

}  // namespace hone
