#include "cli/diagnostic_text.hpp"

#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

Color color_of(Level level) {
  if (level == Level::error) return Color::red;
  return level == Level::warn ? Color::yellow : Color::blue;
}

void write_excerpt(Stream& stream, const Span& span, Color color, const std::string& margin) {
  const std::string_view excerpt = span.excerpt;
  const size_t before = display_width(printable(excerpt.substr(0, span.underline_begin)));
  const size_t through = display_width(printable(excerpt.substr(0, span.underline_end)));
  stream.line(
      formatted("{} {}", stream.paint(Color::dim, formatted("  {} |", span.line)), printable(excerpt)));
  stream.line(formatted("{} {}{}", stream.paint(Color::dim, margin + "|"), std::string(before, ' '),
                        stream.paint(color, std::string(through > before ? through - before : 1, '^'))));
}

}  // namespace

void write_diagnostic(Stream& stream, const Diagnostic& diagnostic) {
  const Span& span = diagnostic.span;
  const Color color = color_of(diagnostic.level);
  const std::string_view level = level_name(diagnostic.level);
  const bool is_brief = diagnostic.level == Level::info;
  stream.line(formatted(
      "{} {} {}{}",
      stream.paint(Color::bold,
                   formatted("{}:{}:{}:", display_path(diagnostic.path), span.line, span.column)),
      stream.paint(color, diagnostic.rule.empty() ? formatted("{}:", level)
                                                  : formatted("{}[{}]:", level, diagnostic.rule)),
      printable(diagnostic.message),
      is_brief && !diagnostic.hint.empty() ? stream.paint(Color::dim, "; " + diagnostic.hint) : ""));
  if (is_brief) return;

  const std::string margin(std::to_string(span.line).size() + 3, ' ');
  if (!trim(span.excerpt).empty()) write_excerpt(stream, span, color, margin);
  const auto write_note = [&](std::string_view label, std::string_view text) {
    stream.line(formatted("{} {} {}", stream.paint(Color::dim, margin + "="),
                          stream.paint(Color::bold, label), printable(text)));
  };
  if (!diagnostic.hosts.empty()) write_note("refused by:", join(diagnostic.hosts, ", "));
  if (!diagnostic.hint.empty())
    write_note("hint:", diagnostic.hint + (diagnostic.fixable ? " (`hone lint --fix` does this)" : ""));
  stream.line("");
}

}  // namespace hone::cli
