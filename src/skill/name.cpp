#include "skill/name.hpp"

#include "support/format.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone {

std::optional<std::string> name_problem(std::string_view name) {
  if (name.empty()) return "is empty";
  for (size_t offset = 0; offset < name.size(); ++offset) {
    const char byte = name[offset];
    if (is_lower(byte) || is_digit(byte) || byte == '-') continue;
    if (is_upper(byte)) return "has capital letters";
    if (byte == ' ') return "has a space";
    const size_t start = offset;
    next_character(name, offset);
    return formatted("has `{}`, which is not one of a-z, 0-9 and -", name.substr(start, offset - start));
  }
  if (name.starts_with('-') || name.ends_with('-')) return "starts or ends with a hyphen";
  if (contains(name, "--")) return "has two hyphens in a row";
  if (name.size() > longest_name)
    return formatted("has {} characters; the limit is {}", name.size(), longest_name);
  return std::nullopt;
}

std::string slug_of(std::string_view text) {
  std::string slug;
  for (const char byte : text) {
    if (slug.size() == longest_name) break;
    if (is_alphanumeric(byte)) {
      slug += to_lower(byte);
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

}  // namespace hone
