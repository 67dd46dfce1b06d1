#include "lint/audit/file_check.hpp"

#include "lint/audit/context.hpp"
#include "skill/frontmatter.hpp"
#include "skill/skill.hpp"

namespace hone::lint {
namespace {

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
  if (is_inert_code(text, offset) || (is_automation && is_warned_against(text, offset)))
    return Use::mentioned;
  return is_automation ? Use::instructed : Use::executed;
}

Use FileCheck::use_in_document(size_t offset) {
  if (is_run_on_loading(text, offset)) return Use::executed;
  const CodeBlock* block = markdown().code_block_at(offset);
  if (block == nullptr) return is_warned_against(text, offset) ? Use::mentioned : Use::instructed;
  if (block->language == "!") return Use::executed;
  const std::string_view code = block->range.in(text);
  const bool is_mention = is_inert_code(code, offset - block->range.begin) ||
                          follows_warning(code, offset - block->range.begin) ||
                          follows_warning(text, block->range.begin);
  return is_mention ? Use::mentioned : Use::instructed;
}

Level FileCheck::level_for(Use use) const {
  return use == Use::executed || equal_ignoring_case(file.path, skill_file_name) ? Level::error : Level::warn;
}

}  // namespace hone::lint
