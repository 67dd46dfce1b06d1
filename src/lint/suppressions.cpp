#include "lint/suppressions.hpp"

#include "lint/markdown.hpp"
#include "support/regex.hpp"

namespace hone::lint {

Suppressions::Suppressions(std::string_view source) {
  if (!contains(source, "hone-ignore")) return;
  static const Regex comment(
      R"((?:<!--|#|//|/\*)[ \t]*+hone-ignore(-file)?((?:[ \t,:]++[a-z][a-z-]*[a-z]){1,40}+))");
  Range line;
  for (auto match = comment.find(source); match; match = comment.find(source, match->range.end)) {
    if (is_in_code_span(source, match->range.begin)) continue;
    const bool is_first = !line.contains(match->range.begin);
    if (is_first) line = line_around(source, match->range.begin);
    Range range = line;
    const std::string_view before = trim(source.substr(line.begin, match->range.begin - line.begin));
    const bool stands_alone = before.empty() || (before.starts_with("<!--") && before.ends_with("-->"));
    if (match->groups[0].size() > 0) {
      range = {.begin = 0, .end = source.size()};
    } else if (stands_alone) {
      range.end = line_around(source, source.find_first_not_of(" \t\r\n", range.end)).end;
    }
    for (const std::string_view rule : split(match->groups[1].in(source), " \t,:")) {
      auto& ranges = covered_[rule];
      if (range.begin == 0 && range.end == source.size()) ranges.clear();
      if (!covers(rule, range.begin) || !covers(rule, range.end)) ranges[range.end] = range.begin;
    }
  }
}

bool Suppressions::covers(std::string_view rule, size_t offset) const {
  const auto ranges = covered_.find(rule);
  if (ranges == covered_.end()) return false;
  const auto range = ranges->second.lower_bound(offset);
  return range != ranges->second.end() && range->second <= offset;
}

}  // namespace hone::lint
