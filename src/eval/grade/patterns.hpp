#pragma once

#include <span>

#include "support/regex.hpp"

namespace hone::eval {

// A pattern as Go reads it: over characters, with ^ and $ at the ends of the text. Throws if it is not valid.
Regex go_pattern(std::string_view pattern);

// Patterns of paths, with *, ?, [a-z], ** and {a,b}. One that matches a folder matches all in it.
class Globs {
 public:
  explicit Globs(std::span<const std::string> patterns);

  bool empty() const { return !regex_; }
  bool matches(std::string_view path) const { return regex_ && regex_->matches(path); }

 private:
  std::optional<Regex> regex_;
};

}  // namespace hone::eval
