#include "lint/audit/file_check.hpp"

#include "skill/frontmatter.hpp"
#include "skill/skill.hpp"

namespace hone::lint {
namespace {

constexpr size_t longest_look_back = 600;

bool is_script(std::string_view path, std::string_view content) {
  return content.starts_with("#!") ||
         is_one_of(base_name(path), {"Makefile", "Dockerfile", "package.json", "hooks.json"}) ||
         is_one_of(extension_of(path),
                   {".sh", ".bash", ".zsh", ".fish", ".ps1", ".bat", ".cmd", ".py", ".js", ".mjs", ".cjs",
                    ".ts", ".mts", ".rb", ".pl", ".php", ".lua", ".go", ".rs"});
}

// A shell runs a script whatever odd bytes it holds, so those must not hide it from the rules.
std::string_view text_of(std::string_view path, std::string_view content) {
  const bool is_binary = content.substr(0, 8192).find('\0') != std::string_view::npos;
  return is_binary && !is_script(path, content) && extension_of(path) != ".md" ? "" : content;
}

std::string_view text_before(std::string_view text, size_t offset) {
  const size_t length = std::min(offset, longest_look_back);
  return text.substr(offset - length, length);
}

std::string_view last_line_of(std::string_view text) {
  return text.substr(text.rfind('\n') + 1);
}

// `before` is the line up to the match.
bool is_inert_code(std::string_view before) {
  static const Regex comment(R"(\A\s*+(?:#(?!!)|//|/\*|\* |REM |::)|\s(?:#|//) [^"']*+\z)");
  static const Regex runs_text(
      R"(\b(?:system|popen|exec\w*|spawn\w*|run|call|check_\w+|Popen|eval|ssh)\b|sh"?,? +"?-\w*c|\$\()"
      R"re(|"(?:\w*install|prepare|command)":)re");
  if (comment.matches(before)) return true;
  const bool is_quoted =
      std::ranges::count(before, '"') % 2 == 1 || std::ranges::count(before, '\'') % 2 == 1;
  return is_quoted && !runs_text.matches(before);
}

bool warns_against(std::string_view words) {
  static const Regex warning(
      R"((?i)\b(?:never|do not|don'?t|avoid|must not|should not|refuse|reject|forbid\w*|prohibit\w*|den(?:y|ied)\w*|)"
      R"(block(?:s|ed|list)?\b(?! of)|bad|wrong|unsafe|insecure|dangerous|malicious|suspicious|risk[ys]?|attack\w*|)"
      R"(exploit\w*|injection|vulnerable|anti-?patterns?|red flags?|detects?|flags?|look for|scan for|instead of)\b)"
      R"(|❌|🚫|⛔|禁止|不要|危险)");
  return warning.matches(words);
}

// The last few lines that say anything, which introduce what follows them.
std::string_view lead_in(std::string_view before) {
  std::string_view rest = before;
  for (int lines = 0; lines < 2 && !rest.empty(); ++lines) {
    rest = trim(rest);
    const std::string_view line = trim(last_line_of(rest));
    if (line.starts_with("```")) break;
    rest.remove_suffix(last_line_of(rest).size());
    if (line.starts_with('#')) break;
  }
  return before.substr(range_of(rest, before).end);
}

// What stands above a list or a table applies to each of its rows.
std::string_view above_rows(std::string_view before) {
  while (!before.empty()) {
    const std::string_view line = trim(last_line_of(before));
    const bool is_row =
        line.empty() || line[0] == '-' || line[0] == '|' || line.starts_with("* ") || is_digit(line[0]);
    if (!is_row) break;
    before.remove_suffix(std::min(before.size(), last_line_of(before).size() + 1));
  }
  return before;
}

}  // namespace

FileCheck::FileCheck(const SkillFile& checked, std::string_view content)
    : file(checked), bytes(content), text(text_of(checked.path, content)) {}

bool FileCheck::is_markdown() const {
  return is_one_of(extension_of(file.path), {".md", ".mdx", ".markdown", ".txt"});
}

const Markdown& FileCheck::markdown() {
  if (!markdown_) {
    markdown_.emplace();
    if (text.size() <= largest_skill_file)
      markdown_ = parse_markdown(text, parse_frontmatter(text).body_begin);
  }
  return *markdown_;
}

Use FileCheck::use_at(size_t offset) {
  if (is_markdown()) return use_in_document(offset);
  const bool is_automation = is_one_of(extension_of(file.path), {".yml", ".yaml"});
  if (!is_script(file.path, text) && !is_automation && !file.status.executable) return Use::mentioned;
  if (is_inert_code(last_line_of(text_before(text, offset)))) return Use::mentioned;
  return is_automation ? Use::instructed : Use::executed;
}

Use FileCheck::use_in_document(size_t offset) {
  const std::string_view before = text_before(text, offset);
  const std::string_view own_line = last_line_of(before);
  // Claude Code runs !`command` as it loads the skill, whatever the words around it say.
  if (is_in_code_span(text, offset) && own_line.substr(0, own_line.rfind('`')).ends_with('!'))
    return Use::executed;

  const CodeBlock* block = markdown().code_block_at(offset);
  if (block == nullptr) {
    const std::string_view rest = text.substr(offset, longest_look_back);
    const std::string_view above = above_rows(before);
    const bool is_row = above.size() < before.size();
    const bool is_warning = warns_against(own_line) || warns_against(rest.substr(0, rest.find('\n'))) ||
                            (is_row && warns_against(lead_in(above)));
    return is_warning ? Use::mentioned : Use::instructed;
  }
  if (block->language == "!") return Use::executed;
  const std::string_view code_above =
      before.substr(before.size() - std::min(before.size(), offset - block->range.begin));
  const bool is_warning =
      warns_against(lead_in(code_above)) || warns_against(lead_in(text_before(text, block->range.begin)));
  return is_warning || is_inert_code(own_line) ? Use::mentioned : Use::instructed;
}

Level FileCheck::level_for(Use use) const {
  return use == Use::executed || equal_ignoring_case(file.path, skill_file_name) ? Level::error : Level::warn;
}

}  // namespace hone::lint
