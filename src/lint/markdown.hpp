#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace hone::lint {

// A link or image whose target is a path rather than a web address or an anchor.
struct FileLink {
  std::string target;
  Range range;  // Of the target as written, which for a reference link is in its definition.
};

struct CodeBlock {
  Range range;  // From the opening fence to the end of the code.
  std::string language;
  bool is_unclosed = false;
};

// What the rules need from a CommonMark tree. Offsets are into the whole source.
struct Markdown {
  std::vector<FileLink> links;
  std::vector<CodeBlock> code_blocks;
  std::vector<Range> html_blocks;

  const CodeBlock* code_block_at(size_t offset) const;
};

// Parses source from `begin`. Throws if it nests too deeply to parse quickly.
Markdown parse_markdown(std::string_view source, size_t begin);

// Quick looks at the text that spare most skills the parse. Each may say yes in vain, but never no in error.
bool may_have_file_links(std::string_view text);
bool may_have_unclosed_fence(std::string_view text);

// Whether `offset` stands between backticks on its line.
bool is_in_code_span(std::string_view source, size_t offset);

}  // namespace hone::lint
