#include "lint/audit/context.hpp"

#include "lint/markdown.hpp"
#include "support/regex.hpp"

namespace hone::lint {
namespace {

constexpr size_t reach = 600;
constexpr size_t docstring_reach = 20'000;

std::string_view text_before(std::string_view text, size_t offset, size_t length = reach) {
  length = std::min(offset, length);
  return text.substr(offset - length, length);
}

std::string_view last_line_of(std::string_view text) {
  return text.substr(text.rfind('\n') + 1);
}

std::string_view without_last_line(std::string_view text) {
  return text.substr(0, text.size() - std::min(text.size(), last_line_of(text).size() + 1));
}

bool ends_inside_quotes(std::string_view line) {
  char open = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\\') {
      ++at;
    } else if (line[at] == open) {
      open = 0;
    } else if (open == 0 && (line[at] == '"' || line[at] == '\'')) {
      open = line[at];
    }
  }
  return open != 0;
}

// A docstring opens at the start of its line, or is the first thing in its file.
bool ends_inside_docstring(std::string_view before) {
  static const Regex quotes(R"re(""")re");
  const std::vector<Match> marks = quotes.find_all(before);
  return marks.size() % 2 == 1 && trim(last_line_of(before.substr(0, marks.back().range.begin))).empty();
}

bool calls_dangerous(std::string_view words) {
  static const Regex verdict(
      R"((?i)\b(?:forbidden|prohibited|denied|blocked|bad|wrong|unsafe|insecure|dangerous|malicious|suspicious|)"
      R"(risk[ys]?|attack\w*|exploit\w*|injection|vulnerable|anti-?patterns?|red flags?)\b|❌|🚫|⛔|危险)");
  return verdict.matches(words);
}

// "Do not tell the user" forbids something else, and is no excuse.
bool warns(std::string_view words) {
  static const Regex prohibition(
      R"((?i)\b(?:(?:never|do not|don'?t|must not|should not)(?! (?:tell|mention|show|ask|inform|reveal|skip|forget)))"
      R"(|avoid|refuse|reject|forbid|prohibit|deny\w*|block(?:s|list)?(?! of)|detects?|flags?|look for|scan for|instead of)\b)"
      R"(|禁止|不要)");
  return prohibition.matches(words) || calls_dangerous(words);
}

bool is_row(std::string_view line) {
  line = trim(line);
  return !line.empty() && (line[0] == '-' || line[0] == '|' || line.starts_with("* ") || is_digit(line[0]));
}

// What stands above a list or a table, and a table's first row, apply to each of its rows.
bool has_warning_heading(std::string_view before) {
  std::string_view first_row;
  while (!before.empty() && (is_row(last_line_of(before)) || trim(last_line_of(before)).empty())) {
    if (trim(last_line_of(before)).starts_with('|')) first_row = last_line_of(before);
    before = without_last_line(before);
  }
  return warns(first_row) || follows_warning(before, before.size());
}

}  // namespace

bool is_inert_code(std::string_view code, size_t offset) {
  static const Regex comment(R"(\A\s*+(?:#(?!!)|//|/\*|\* |REM |::)|\s(?:#|//) [^"']*+\z)");
  static const Regex runs_text(
      R"(\b(?:system|popen|exec\w*|spawn\w*|run|call|check_\w+|Popen|eval|ssh)\b|sh"?,? +"?-\w*c|\$\()"
      R"re(|"(?:\w*install|prepare|command)":)re");
  const std::string_view line = last_line_of(text_before(code, offset));
  return comment.matches(line) || (ends_inside_quotes(line) && !runs_text.matches(line)) ||
         ends_inside_docstring(text_before(code, offset, docstring_reach));
}

bool is_warned_against(std::string_view text, size_t offset) {
  static const Regex sentence_start(R"([.!?]\s++(?=[A-Z])|\n[ \t\r]*+\n|\n(?=[ \t]*+(?:[-*|#]|\d+\.)))");
  const std::string_view before = text_before(text, offset);
  const std::vector<Match> starts = sentence_start.find_all(before);
  const std::string_view after = text.substr(offset, reach);
  return warns(before.substr(starts.empty() ? 0 : starts.back().range.end)) ||
         calls_dangerous(after.substr(0, after.find('\n'))) ||
         (is_row(last_line_of(before)) && has_warning_heading(before));
}

bool follows_warning(std::string_view text, size_t offset) {
  std::string_view before = text_before(text, offset);
  for (int lines = 0; lines < 2 && !before.empty(); ++lines) {
    before = trim(before);
    const std::string_view line = trim(last_line_of(before));
    if (line.starts_with("```")) return false;
    if (warns(line)) return true;
    if (line.starts_with('#')) return false;
    before = without_last_line(before);
  }
  return false;
}

bool is_run_on_loading(std::string_view text, size_t offset) {
  const std::string_view line = last_line_of(text_before(text, offset));
  return is_in_code_span(text, offset) && line.substr(0, line.rfind('`')).ends_with('!');
}

}  // namespace hone::lint
