#pragma once

#include <optional>
#include <vector>

#include "lint/markdown.hpp"
#include "lint/rule.hpp"
#include "skill/skill_files.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::lint {

// How a piece of text would come to be run.
enum class Use : uint8_t {
  mentioned,   // Not at all: it is a comment, a message, data, or an example of what not to do.
  instructed,  // An agent or a reader is told to run it.
  executed,    // It is code in a script.
};

// What an audit rule sees of one file.
class FileCheck {
 public:
  FileCheck(const SkillFile& checked, std::string_view content);

  const SkillFile& file;
  const std::string_view bytes;
  // The same as `bytes`, or empty if they are not text.
  const std::string_view text;

  void report(Finding finding) { findings_.push_back(std::move(finding)); }
  std::vector<Finding> take_findings() { return std::exchange(findings_, {}); }

  bool is_markdown() const;
  const Markdown& markdown();
  Use use_at(size_t offset);
  // An error in a script or in SKILL.md, which an agent surely follows, and a warning in other documents.
  Level level_for(Use use) const;

 private:
  Use use_in_document(size_t offset);

  std::optional<Markdown> markdown_;
  std::vector<Finding> findings_;
};

}  // namespace hone::lint
