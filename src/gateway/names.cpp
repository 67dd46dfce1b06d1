#include "gateway/names.hpp"

#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace hone::gateway {
namespace {

constexpr size_t longest_name = 64;
constexpr size_t suffix_digits = 8;

}  // namespace

std::string field_name(std::string_view skill, std::string_view action) {
  const std::string words = formatted("{}_{}", skill, action);
  std::string name;
  for (const std::string_view word : split(words, "_-")) {
    name += !name.empty() && is_lower(word[0]) ? static_cast<char>(word[0] - 'a' + 'A') : word[0];
    name += word.substr(1);
  }
  return is_digit(name[0]) ? "_" + name : name;
}

std::string tool_name(std::string_view skill, std::string_view action) {
  const std::string name = formatted("{}_{}", skill, action);
  return name.size() <= longest_name ? name : distinct_name(name, skill, action);
}

std::string distinct_name(std::string_view name, std::string_view skill, std::string_view action) {
  return formatted("{}_{}", name.substr(0, longest_name - suffix_digits - 1),
                   quick_hash(formatted("{}.{}", skill, action)).substr(0, suffix_digits));
}

}  // namespace hone::gateway
