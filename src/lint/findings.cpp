#include "lint/findings.hpp"

#include <map>

#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::lint {
namespace {

std::vector<std::string_view> hosts_refusing(Flaw flaw) {
  std::vector<std::string_view> ids;
  for (const Host& host : hosts().subspan(1)) {
    if (flaw != Flaw::none && host.refuses_flaw(flaw)) ids.push_back(host.id);
  }
  return ids;
}

// The most serious stay, so that a flood of warnings cannot hide an error.
void drop_excess(std::vector<RuleFinding>& findings) {
  if (findings.size() <= most_findings_of_a_rule) return;
  std::ranges::stable_sort(findings, std::greater(),
                           [](const RuleFinding& found) { return found.finding.level; });
  std::map<const Rule*, size_t> remaining;
  for (const RuleFinding& found : findings) ++remaining[found.rule];
  std::map<const Rule*, size_t> kept;
  std::vector<RuleFinding> shown;
  for (RuleFinding& found : findings) {
    const size_t after = --remaining[found.rule];
    const size_t place = ++kept[found.rule];
    if (place == most_findings_of_a_rule && after > 0) {
      found.finding.message += formatted(" (and {} more in this file)", with_separators(after));
    }
    if (place <= most_findings_of_a_rule) shown.push_back(std::move(found));
  }
  findings = std::move(shown);
}

}  // namespace

std::vector<Diagnostic> to_diagnostics(std::vector<RuleFinding> findings, const std::string& path,
                                       std::string_view source) {
  drop_excess(findings);
  std::ranges::stable_sort(findings, {}, [](const RuleFinding& found) { return found.finding.range.begin; });
  SpanFinder finder(source);
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(findings.size());
  for (const auto& [rule, finding] : findings) {
    Diagnostic diagnostic{.rule = rule->id,
                          .level = finding.level.value_or(rule->level),
                          .path = path,
                          .message = mask_secrets(finding.message),
                          .hint = mask_secrets(finding.hint),
                          .kind = kind_name(rule->kind),
                          .hosts = hosts_refusing(finding.flaw),
                          .fixable = finding.fix.has_value()};
    // Notes are shown without their source, and they are the bulk of a large run.
    if (diagnostic.level == Level::info) {
      const Span span = finder.find(finding.range);
      diagnostic.span = {.line = span.line, .column = span.column, .end_column = span.end_column};
    } else {
      diagnostic.span = safe_span(finder, source, finding.range);
    }
    const auto is_repeat = [&](const Diagnostic& last) {
      return last.span.line == diagnostic.span.line && last.span.column == diagnostic.span.column &&
             last.message == diagnostic.message;
    };
    if (diagnostics.empty() || !is_repeat(diagnostics.back())) diagnostics.push_back(std::move(diagnostic));
  }
  return diagnostics;
}

}  // namespace hone::lint
