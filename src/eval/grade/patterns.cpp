#include "eval/grade/patterns.hpp"

#include "support/format.hpp"

namespace hone::eval {
namespace {

std::string literal(char byte) {
  return is_alphanumeric(byte) || static_cast<unsigned char>(byte) >= 0x80 ? std::string(1, byte)
                                                                           : std::string{'\\', byte};
}

// What stands between [ and ]. A range that runs backwards holds nothing but its three signs.
std::string set_as_pattern(std::string_view members) {
  const bool is_negated = members.size() > 1 && (members[0] == '!' || members[0] == '^');
  std::string pattern = is_negated ? "[^/" : "[";
  for (size_t index = is_negated ? 1 : 0; index < members.size(); ++index) {
    pattern += literal(members[index]);
    if (index + 2 < members.size() && members[index + 1] == '-' && members[index] <= members[index + 2]) {
      index += 2;
      pattern += "-" + literal(members[index]);
    }
  }
  return pattern + "]";
}

std::string glob_as_pattern(std::string_view glob) {
  if (glob.starts_with("./")) glob.remove_prefix(2);
  if (glob.ends_with('/')) glob.remove_suffix(1);
  std::string pattern;
  size_t open_braces = 0;
  const auto take = [&](std::string_view start, std::string_view meaning) {
    if (!glob.starts_with(start)) return false;
    glob.remove_prefix(start.size());
    pattern += meaning;
    return true;
  };
  while (!glob.empty()) {
    if (take("**/", "(?:.*/)?") || take("**", ".*") || take("*", "[^/]*") || take("?", "[^/]")) continue;
    if (const size_t end = glob.find(']', 2); glob[0] == '[' && end != std::string_view::npos) {
      take(glob.substr(0, end + 1), set_as_pattern(glob.substr(1, end - 1)));
    } else if (contains(glob, "}") && take("{", "(?:")) {
      ++open_braces;
    } else if (open_braces > 0 && take("}", ")")) {
      --open_braces;
    } else if (open_braces == 0 || !take(",", "|")) {
      if (glob.size() > 1) take("\\", "");
      take(glob.substr(0, 1), literal(glob[0]));
    }
  }
  return pattern.append(open_braces, ')');
}

}  // namespace

Regex go_pattern(std::string_view pattern) {
  // In [\w-.], Go takes the hyphen for itself, and PCRE2 for a broken range.
  static const Regex escape(R"((?s)\\Q.*?(?:\\E|\z)|\\[dswDSW](-)|\\.)");
  std::vector<Edit> edits;
  for (const Match& match : escape.find_all(pattern)) {
    if (match.groups[0].size() > 0) edits.push_back({match.groups[0], R"(\-)"});
  }
  // Compiled code has too small a stack to repeat a group, as in (.|\n)*, over a long answer.
  const bool repeats_group = contains_any(pattern, ")* )+ ){");
  return Regex(formatted("(*UTF){}(?-m){}", repeats_group ? "(*NO_JIT)" : "", apply_edits(pattern, edits)));
}

Globs::Globs(std::span<const std::string> patterns) {
  std::vector<std::string> parts(patterns.size());
  std::ranges::transform(patterns, parts.begin(), glob_as_pattern);
  if (!parts.empty()) regex_.emplace(formatted(R"((?s)\A(?:{})(?:/.*)?\z)", join(parts, "|")));
}

}  // namespace hone::eval
