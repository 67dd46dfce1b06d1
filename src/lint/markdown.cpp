#include "lint/markdown.hpp"

#include <cmark-gfm.h>

#include <map>
#include <memory>

#include "lint/markdown_arena.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::lint {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t deepest_nesting = 100;
constexpr size_t longest_search = 8192;

bool is_file_target(std::string_view target) {
  if (target.empty() || target.starts_with('#') || target.starts_with("//")) return false;
  const auto in_scheme = [](char byte) {
    return is_alphanumeric(byte) || byte == '+' || byte == '-' || byte == '.';
  };
  const auto length = static_cast<size_t>(std::ranges::find_if_not(target, in_scheme) - target.begin());
  const bool has_scheme = length > 1 && length < target.size() && target[length] == ':';
  return !has_scheme || equal_ignoring_case(target.substr(0, length), "file");
}

size_t run_of(std::string_view text, char mark) {
  return std::min(text.find_first_not_of(mark), text.size());
}

// cmark-gfm takes quadratic time over very deep quotes and lists.
void refuse_deep_nesting(std::string_view line) {
  const std::string_view prefix = line.substr(0, line.find_first_not_of(" \t>*+-.)0123456789"));
  if (prefix.size() < deepest_nesting) return;
  size_t depth = 0;
  for (size_t at = 0; at + 1 < prefix.size(); ++at) {
    const bool ends_marker = prefix[at] != ' ' && (prefix[at + 1] == ' ' || prefix[at + 1] == '\t');
    if (prefix[at] == '>' || ends_marker) ++depth;
  }
  if (depth > deepest_nesting) {
    throw Error(ErrorCode::invalid_input,
                formatted("quotes or lists are nested over {} deep", deepest_nesting));
  }
}

// Follows code fences while each starts its line, near the margin, with its code indented as far.
class PlainFences {
 public:
  // False at anything less plain, which is left to the parser.
  bool follow(std::string_view line) {
    const std::string_view content = trim(line);
    if (content.empty()) {
      after_html_ = false;
      return true;
    }
    const size_t indent = run_of(line, ' ');
    if (is_open() && indent < open_indent_) return false;
    if (is_upper(content[0]) || is_lower(content[0])) return true;
    if (!is_open() && content[0] == '<') after_html_ = true;

    const size_t start = std::min(content.find_first_not_of(" \t>*+-.)0123456789"), content.size());
    if (!content.substr(start).starts_with("```") && !content.substr(start).starts_with("~~~")) return true;
    return start == 0 && !after_html_ && line[indent] != '\t' && indent <= 3 && follow_fence(content, indent);
  }

  bool is_open() const { return !open_fence_.empty(); }

 private:
  bool follow_fence(std::string_view content, size_t indent) {
    const std::string_view fence = content.substr(0, run_of(content, content[0]));
    if (is_open()) {
      if (fence == content && fence.starts_with(open_fence_)) open_fence_ = {};
      return true;
    }
    open_fence_ = fence;
    open_indent_ = indent;
    return !contains(content.substr(fence.size()), "`");
  }

  std::string_view open_fence_;
  size_t open_indent_ = 0;
  bool after_html_ = false;
};

class TreeReader {
 public:
  TreeReader(std::string_view source, size_t begin) : source_(source), cursor_(begin) {
    for (size_t at = begin, next = 0; at < source.size(); at = next) {
      next = next_line(source, at);
      line_starts_.push_back(at);
      if (next - at > deepest_nesting) refuse_deep_nesting(source.substr(at, next - at));
    }
  }

  Markdown read(cmark_node* document) {
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document), cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
         event = cmark_iter_next(walk.get())) {
      if (event == CMARK_EVENT_ENTER) visit(cmark_iter_get_node(walk.get()));
    }
    return std::move(markdown_);
  }

 private:
  size_t line_start(int line) const {
    const auto index = static_cast<size_t>(std::max(line, 1) - 1);
    return index < line_starts_.size() ? line_starts_[index] : source_.size();
  }

  Range lines_of(cmark_node* node) const {
    const size_t begin = line_start(cmark_node_get_start_line(node));
    return {.begin = begin, .end = std::max(begin, line_start(cmark_node_get_end_line(node) + 1))};
  }

  void visit(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING) {
      block_ = lines_of(node);
      cursor_ = line_ = block_.begin;
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      const std::string target = cmark_node_get_url(node);
      if (is_file_target(target)) markdown_.links.push_back({.target = target, .range = locate(target)});
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      // Breaks inside code and links make no node, so this may lag, but it never runs ahead.
      line_ = std::min(next_line(source_, line_), block_.end);
      cursor_ = std::max(cursor_, line_);
    } else if (type == CMARK_NODE_CODE || type == CMARK_NODE_HTML_INLINE) {
      pass_over(cmark_node_get_literal(node));
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      markdown_.code_blocks.push_back(read_code_block(node));
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      markdown_.html_blocks.push_back(lines_of(node));
    }
  }

  std::string_view text_ahead() const {
    return source_.substr(cursor_, std::min(block_.end - cursor_, longest_search));
  }

  // So that a sample of a link is not taken for the next real one.
  void pass_over(std::string_view literal) {
    const size_t found = contains(literal, "](") ? text_ahead().find(literal) : npos;
    if (found != npos) cursor_ += found + literal.size();
  }

  // The library's positions for inline nodes are wrong after a line break, so the target is looked for
  // instead.
  Range locate(const std::string& target) {
    const std::string_view ahead = text_ahead();
    for (size_t found = ahead.find(target); found != npos; found = ahead.find(target, found + 1)) {
      const std::string_view before = trim(ahead.substr(0, found));
      if (!before.ends_with("](") && !before.ends_with("(<")) continue;
      cursor_ += found + target.size();
      return {.begin = cursor_ - target.size(), .end = cursor_};
    }
    if (const auto defined = definitions().find(target); defined != definitions().end())
      return defined->second;
    const size_t opening = ahead.find("](");
    const size_t begin = cursor_ + (opening == npos ? 0 : opening + 2);
    return {.begin = begin, .end = begin + 1};
  }

  const std::map<std::string_view, Range>& definitions() {
    static const Regex definition(R"(^[ >]*+\[[^\]\n]++\]:\s*+<?([^\s>]++))");
    if (!definitions_) {
      definitions_.emplace();
      for (const Match& match : definition.find_all(source_)) {
        definitions_->emplace(match.groups[0].in(source_), match.groups[0]);
      }
    }
    return *definitions_;
  }

  CodeBlock read_code_block(cmark_node* node) const {
    int length = 0;
    int indent = 0;
    char mark = 0;
    if (cmark_node_get_fenced(node, &length, &indent, &mark) == 0) return {.range = lines_of(node)};
    const int first_line = cmark_node_get_start_line(node);
    const auto code_lines = std::ranges::count(std::string_view(cmark_node_get_literal(node)), '\n');
    const size_t end = line_start(first_line + static_cast<int>(code_lines) + 1);
    const std::string_view info = cmark_node_get_fence_info(node);
    return {.range = {.begin = std::min(source_.find(mark, line_start(first_line)), end), .end = end},
            .language = lower_case(info.substr(0, info.find_first_of(" {:"))),
            .is_unclosed = end == source_.size()};
  }

  std::string_view source_;
  std::vector<size_t> line_starts_;
  Range block_;
  size_t line_ = 0;
  size_t cursor_;  // In the block: no link that is yet to come starts before it.
  std::optional<std::map<std::string_view, Range>> definitions_;
  Markdown markdown_;
};

}  // namespace

const CodeBlock* Markdown::code_block_at(size_t offset) const {
  const auto after =
      std::ranges::upper_bound(code_blocks, offset, {}, [](auto& block) { return block.range.begin; });
  return after != code_blocks.begin() && (after - 1)->range.contains(offset) ? &*(after - 1) : nullptr;
}

Markdown parse_markdown(std::string_view source, size_t begin) {
  TreeReader reader(source, begin);
  const std::string_view text = source.substr(begin);
  const MarkdownArena arena;
  cmark_parser* parser = cmark_parser_new_with_mem(CMARK_OPT_FOOTNOTES, arena.allocator());
  cmark_parser_feed(parser, text.data(), text.size());
  return reader.read(cmark_parser_finish(parser));
}

bool may_have_file_links(std::string_view text) {
  for (size_t at = text.find(']'); at != npos && at + 1 < text.size(); at = text.find(']', at + 1)) {
    if (text[at + 1] != '(' && text[at + 1] != ':') continue;
    if (is_file_target(text.substr(at + 2, 64))) return true;
  }
  return false;
}

bool may_have_unclosed_fence(std::string_view text) {
  if (!contains(text, "```") && !contains(text, "~~~")) return false;
  PlainFences fences;
  for (size_t at = 0, next = 0; at < text.size(); at = next) {
    next = next_line(text, at);
    if (!fences.follow(text.substr(at, next - at))) return true;
  }
  return fences.is_open();
}

bool is_in_code_span(std::string_view source, size_t offset) {
  const size_t from = offset - std::min(offset, longest_search);
  const std::string_view before = source.substr(from, offset - from);
  return std::ranges::count(before.substr(before.rfind('\n') + 1), '`') % 2 == 1;
}

}  // namespace hone::lint
