#include "agent/granted.hpp"

#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::agent {

sandbox::Variables grant_variables(std::span<const std::string> words) {
  sandbox::Variables granted;
  for (const std::string& word : words) {
    const std::string name = word.substr(0, word.find('='));
    const char* value = name.size() < word.size() ? &word[name.size() + 1] : std::getenv(name.c_str());
    if (name.empty() || value == nullptr)
      throw Error(ErrorCode::usage, formatted("`--env {}`: no such variable is set", name),
                  "export it, or write NAME=VALUE");
    granted[name] = value;
  }
  return granted;
}

std::string expand_granted(std::string_view text, const sandbox::Variables& granted) {
  if (!contains(text, "$")) return std::string(text);
  static const Regex reference(R"((?|\$\{([A-Za-z_]\w*)(:-[^}]*)?\}|\A\$([A-Za-z_]\w*)()\z))");
  std::vector<Edit> edits;
  for (const Match& match : reference.find_all(text)) {
    const auto found = granted.find(std::string(match.groups[0].in(text)));
    const std::string_view fallback = match.groups[1].in(text);
    if (found == granted.end() && fallback.empty()) throw not_granted(match.groups[0].in(text));
    const bool is_given = found != granted.end() && (fallback.empty() || !found->second.empty());
    edits.push_back({match.range, is_given ? found->second : std::string(fallback.substr(2))});
  }
  return apply_edits(text, edits);
}

Error not_granted(std::string_view name) {
  return {ErrorCode::usage, formatted("the variable {} is asked for, and has not been granted", name),
          formatted("if you trust what asks for it, pass --env {}", name)};
}

}  // namespace hone::agent
