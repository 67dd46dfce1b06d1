#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "support/text.hpp"

struct pcre2_real_code_8;

namespace hone {

struct Match {
  Range range;
  std::vector<Range> groups;  // From group 1. One that took no part is empty, at the start of the match.
};

// A PCRE2 pattern over bytes, in multi-line mode. Safe to share between threads. A search that backtracks
// past PCRE2's limits throws, so that no input can pass for clean by being awkward.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  std::optional<Match> find(std::string_view text, size_t from = 0) const;
  std::vector<Match> find_all(std::string_view text) const;
  bool matches(std::string_view text) const { return find(text).has_value(); }

  size_t group_count() const;
  // Those of the groups that have a name, by their place in Match::groups.
  std::map<size_t, std::string> group_names() const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace hone
