#include "agent/custom/templates.hpp"

#include "agent/granted.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

constexpr std::string_view kwarg_prefix = "kwargs.";

struct Reference {
  Range range;
  std::string name;
  std::string_view operation;  // ":-", "?" or nothing.
  std::string_view operand;
};

std::vector<Reference> references_in(std::string_view text) {
  if (!contains(text, "${")) return {};
  static const Regex pattern(R"(\$\{(kwargs\.[\w.-]++|[A-Za-z_]\w*+)(?::?(\?)([^}]*+)|(:-)([^}]*+))?\})");
  std::vector<Reference> references;
  for (const Match& match : pattern.find_all(text)) {
    const size_t group = match.groups[1].size() > 0 ? 1 : 3;
    references.push_back({match.range, std::string(match.groups[0].in(text)), match.groups[group].in(text),
                          match.groups[group + 1].in(text)});
  }
  return references;
}

bool is_secret(const std::string& name, const sandbox::Variables& kwargs) {
  if (names_secret(name)) return true;
  const bool has_all_kwargs = name == "kwargs" || name == "kwargs_json";
  return std::ranges::any_of(kwargs, [&](const auto& kwarg) {
    if (!has_all_kwargs && name != formatted("{}{}", kwarg_prefix, kwarg.first)) return false;
    return names_secret(kwarg.first) ||
           std::ranges::any_of(references_in(kwarg.second), names_secret, &Reference::name);
  });
}

std::string value_of(const Reference& reference, const Templates& templates) {
  const bool is_own = templates.values.contains(reference.name);
  const sandbox::Variables& source = is_own ? templates.values : templates.granted;
  const auto found = source.find(reference.name);
  if (found != source.end() && !found->second.empty()) return found->second;
  if (reference.operation == ":-") return std::string(reference.operand);
  if (is_own && reference.operation.empty()) return "";
  if (reference.name.starts_with(kwarg_prefix)) {
    throw Error(ErrorCode::usage, formatted("the engine asks for `{}`, which has no value", reference.name),
                formatted("pass --engine-kwarg {}=VALUE", reference.name.substr(kwarg_prefix.size())));
  }
  const Error unset = not_granted(reference.name);
  if (found == source.end() && reference.operand.empty()) throw Error(unset);
  throw Error(ErrorCode::usage,
              formatted("{} has no value{}{}", reference.name, reference.operand.empty() ? "" : ": ",
                        reference.operand),
              is_own ? "" : unset.hint());
}

}  // namespace

bool names_secret(std::string_view name) {
  static const Regex secret(R"((?i)(^|[_.-])((api)?key|token|secret|password|passwd|credentials?)$)");
  return secret.matches(name);
}

void refuse_secrets_in(std::string_view text, const sandbox::Variables& kwargs) {
  for (const Reference& reference : references_in(text)) {
    if (!is_secret(reference.name, kwargs)) continue;
    throw Error(
        ErrorCode::invalid_input,
        formatted("`${{{}}}` would put a secret in an argument, a path or an address", reference.name),
        "pass it through `env`, or in `http.headers`");
  }
}

bool asks_for(const CustomSettings& custom, std::string_view name) {
  const auto has_it = [&](std::string_view text) {
    return std::ranges::count(references_in(text), name, &Reference::name) > 0;
  };
  const auto any_has_it = [&](const sandbox::Variables& texts) {
    return std::ranges::any_of(texts, [&](const auto& entry) { return has_it(entry.second); });
  };
  return any_has_it(custom.variables) || any_has_it(custom.headers) || any_has_it(custom.kwargs) ||
         has_it(custom.request_body);
}

std::string Templates::expand(std::string_view text) const {
  std::vector<Edit> edits;
  for (const Reference& reference : references_in(text))
    edits.push_back({reference.range, value_of(reference, *this)});
  return apply_edits(text, edits);
}

}  // namespace hone::agent
