#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace hone::action {

// Finds a text however its characters are escaped. Encoders of JSON, URLs and HTML each choose their own
// characters to escape, and one's output is often another's input; but all leave letters and digits alone.
class EscapedTextFinder {
 public:
  void add(std::string wanted);

  // In no order, and they may overlap.
  std::vector<Range> find_in(std::string_view text) const;

 private:
  struct Wanted {
    std::string text;
    Range anchor;  // Its longest run of letters and digits.
  };

  enum class Side : bool { before, after };

  // Where `part` ends, at its longest, if it stands on that side of `offset`.
  std::optional<size_t> extend(std::string_view text, size_t offset, std::string_view part, Side side) const;
  // Adds the far end of each spelling of `character` that stands on that side of `place`.
  void step(std::string_view text, size_t place, std::string_view character, Side side,
            std::set<size_t>& reached) const;
  const std::vector<std::string>& spellings_of(std::string_view character) const;

  std::vector<Wanted> wanted_;
  // Filled only once an anchor has been met.
  mutable std::map<std::string, std::vector<std::string>, std::less<>> spellings_;
};

}  // namespace hone::action
