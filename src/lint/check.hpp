#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lint/link_target.hpp"
#include "lint/markdown.hpp"
#include "lint/rule.hpp"
#include "lint/settings.hpp"
#include "skill/skill.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::lint {

struct CheckedLink {
  const FileLink* link;
  LinkTarget target;
};

// What a rule sees of one skill. The costly parts are worked out when a rule first asks.
class Check {
 public:
  Check(const Skill& checked, const Settings& applied)
      : skill(checked), settings(applied), files_(checked.location.folder) {}

  const Skill& skill;
  const Settings& settings;

  void report(Finding finding) { findings_.push_back(std::move(finding)); }
  std::vector<Finding> take_findings() { return std::exchange(findings_, {}); }

  // The top-level fields, and the value of one if it is text and not blank.
  std::span<const YamlEntry> fields() const { return skill.frontmatter.root.entries; }
  const YamlNode* text_field(std::string_view key) const;
  Range first_line() const { return line_around(skill.source, 0); }

  const Markdown& markdown();
  std::span<const CheckedLink> links();
  FolderIndex& files() { return files_; }
  // Whether a path names the bundle that `hone build` will make, or its folder.
  bool is_built(std::string_view path) const;

  // The lines of the body, not counting blank ones before it; a final newline starts one more.
  size_t body_lines();
  Range body_line(size_t number) const;

 private:
  FolderIndex files_;
  size_t body_lines_ = 0;
  std::optional<Markdown> markdown_;
  std::optional<std::vector<CheckedLink>> links_;
  std::vector<Finding> findings_;
};

// Whether the text has one of the phrases, in any case.
bool mentions_any(std::string_view text, std::span<const std::string> phrases);

}  // namespace hone::lint
