#include "support/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

constexpr uint32_t most_groups = 256;

pcre2_match_data* thread_match_data() {
  thread_local const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create(most_groups, nullptr), pcre2_match_data_free);
  return data.get();
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                                   PCRE2_MULTILINE, &error, &offset, nullptr);
  if (code == nullptr) {
    std::array<char, 200> cause{};
    pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(cause.data()), cause.size());
    throw Error(ErrorCode::invalid_input, formatted("invalid pattern: {}", std::string_view(cause.data())));
  }
  code_.reset(code, pcre2_code_free);
  pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
}

std::optional<Match> Regex::find(std::string_view text, size_t from) const {
  pcre2_match_data* data = thread_match_data();
  const auto* subject = reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
  const int set = pcre2_match(code_.get(), subject, text.size(), from, 0, data, nullptr);
  if (set == PCRE2_ERROR_NOMATCH) return std::nullopt;
  if (set <= 0) throw Error(ErrorCode::invalid_input, "the text is too repetitive to search");

  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(data);
  Match match{.range = {.begin = offsets[0], .end = offsets[1]}};
  match.groups.assign(group_count(), {.begin = offsets[0], .end = offsets[0]});
  for (size_t group = 1; std::cmp_less(group, set); ++group) {
    if (offsets[2 * group] == PCRE2_UNSET) continue;
    match.groups[group - 1] = {.begin = offsets[2 * group], .end = offsets[(2 * group) + 1]};
  }
  return match;
}

size_t Regex::group_count() const {
  uint32_t count = 0;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &count);
  return count;
}

std::map<size_t, std::string> Regex::group_names() const {
  uint32_t count = 0;
  uint32_t entry_size = 0;
  PCRE2_SPTR entry = nullptr;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMECOUNT, &count);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
  pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
  std::map<size_t, std::string> names;
  // An entry is the group's number in two bytes, then its name.
  for (; count > 0; --count, entry += entry_size)
    names[(entry[0] * 256U) + entry[1] - 1] = reinterpret_cast<const char*>(entry + 2);
  return names;
}

std::vector<Match> Regex::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (size_t from = 0; from <= text.size();) {
    std::optional<Match> match = find(text, from);
    if (!match) break;
    from = std::max(match->range.end, match->range.begin + 1);
    matches.push_back(std::move(*match));
  }
  return matches;
}

}  // namespace hone
