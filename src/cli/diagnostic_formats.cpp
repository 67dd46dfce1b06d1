#include "cli/diagnostic_formats.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "lint/rule.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"
#include "version.hpp"

namespace hone::cli {
namespace {

std::string json_finding(const Diagnostic& diagnostic) {
  std::string text = formatted(
      R"({{"rule":"{}","level":"{}","path":{},"line":{},"column":{},"message":{},"hint":{})", diagnostic.rule,
      level_name(diagnostic.level), json_quoted(display_path(diagnostic.path)), diagnostic.span.line,
      diagnostic.span.column, json_quoted(diagnostic.message), json_quoted(diagnostic.hint));
  if (!diagnostic.kind.empty()) text.append(R"(,"kind":")").append(diagnostic.kind).append("\"");
  if (!diagnostic.hosts.empty()) text += formatted(R"(,"hosts":["{}"])", join(diagnostic.hosts, R"(",")"));
  if (diagnostic.fixable) text += R"(,"fixable":true)";
  return text + "}";
}

// GitHub places a finding by its path from the root of the repository, wherever the step ran.
std::string repository_path(const std::string& path) {
  static const Path root = nearest_folder_with(current_folder(), ".git").value_or(current_folder());
  return is_within(std::string_view(path), root.native()) ? Path(path).lexically_relative(root).native()
                                                          : path;
}

std::string with_hint(const Diagnostic& diagnostic) {
  return printable(diagnostic.message) +
         (diagnostic.hint.empty() ? "" : "\nhint: " + printable(diagnostic.hint));
}

std::string_view sarif_level(Level level) {
  constexpr std::string_view names[] = {"none", "note", "warning", "error"};
  return names[static_cast<size_t>(level)];
}

Json sarif_rule(std::string_view id) {
  const lint::Rule* rule = lint::find_rule(id);
  const std::string_view summary = rule != nullptr ? rule->summary : id;
  const std::string_view help = rule != nullptr ? trim(rule->explanation) : id;
  return {{"id", id},
          {"shortDescription", {{"text", summary}}},
          {"fullDescription", {{"text", summary}}},
          {"help", {{"text", help}, {"markdown", help}}}};
}

Json sarif_result(const Diagnostic& diagnostic) {
  const std::string path = percent_encode(repository_path(diagnostic.path));
  const Span& span = diagnostic.span;
  const Json region = {{"startLine", span.line},
                       {"startColumn", span.column},
                       {"endLine", span.line},
                       {"endColumn", span.end_column}};
  const Json location = {{"artifactLocation", {{"uri", path.starts_with('/') ? "file://" + path : path}}},
                         {"region", region}};
  // In a SARIF message, braces mark placeholders and brackets mark links.
  std::string message = replace_all(replace_all(with_hint(diagnostic), "{", "{{"), "}", "}}");
  message = replace_all(message, "](", "\\](");
  return {{"ruleId", diagnostic.rule},
          {"level", sarif_level(diagnostic.level)},
          {"message", {{"text", message}}},
          {"locations", Json::array({{{"physicalLocation", location}}})}};
}

std::string escape_message(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_message(text), ":", "%3A"), ",", "%2C");
}

template <class Render>
void write_array(Stream& stream, std::span<const Diagnostic> diagnostics, const Render& render) {
  stream.write("[");
  for (const Diagnostic& diagnostic : diagnostics) {
    if (&diagnostic != diagnostics.data()) stream.write(",");
    stream.write(render(diagnostic));
  }
  stream.write("]");
}

}  // namespace

void write_json_findings(Stream& stream, std::span<const Diagnostic> diagnostics) {
  write_array(stream, diagnostics, json_finding);
}

Json findings_as_json(std::span<const Diagnostic> diagnostics) {
  Json findings = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) findings.push_back(Json::parse(json_finding(diagnostic)));
  return findings;
}

void write_sarif(Stream& stream, std::span<const Diagnostic> diagnostics) {
  std::set<std::string_view> ids;
  for (const Diagnostic& diagnostic : diagnostics) ids.insert(diagnostic.rule);
  Json rules = Json::array();
  for (const std::string_view id : ids) rules.push_back(sarif_rule(id));
  stream.write(
      R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":)");
  stream.write(
      json_text({{"driver", {{"name", "hone"}, {"version", hone_version}, {"rules", std::move(rules)}}}}));
  stream.write(R"(,"columnKind":"unicodeCodePoints","results":)");
  write_array(stream, diagnostics,
              [](const Diagnostic& diagnostic) { return json_text(sarif_result(diagnostic)); });
  stream.line("}]}");
}

void write_github_annotations(Stream& stream, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string_view command =
        diagnostic.level == Level::info ? "notice" : sarif_level(diagnostic.level);
    stream.line(formatted("::{} file={},line={},col={},endColumn={},title={}::{}", command,
                          escape_property(printable(repository_path(diagnostic.path))), diagnostic.span.line,
                          diagnostic.span.column, diagnostic.span.end_column, diagnostic.rule,
                          escape_message(with_hint(diagnostic))));
  }
}

}  // namespace hone::cli
