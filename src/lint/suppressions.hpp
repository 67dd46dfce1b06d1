#pragma once

#include <map>
#include <string_view>

#include "support/text.hpp"

namespace hone::lint {

// The `hone-ignore RULE...` comments of a file, which cover their own line or, standing alone, the next one
// that is not blank, and its `hone-ignore-file RULE...` comments. It keeps views into the source.
class Suppressions {
 public:
  explicit Suppressions(std::string_view source);

  bool covers(std::string_view rule, size_t offset) const;

 private:
  // For each rule, the end of each covered range, to its beginning.
  std::map<std::string_view, std::map<size_t, size_t>> covered_;
};

}  // namespace hone::lint
