#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skill/hosts.hpp"
#include "support/diagnostic.hpp"

namespace hone::lint {

class Check;
class CollectionCheck;
class FileCheck;

enum class Kind : uint8_t { host, spec, advice, security };

std::string_view kind_name(Kind kind);

// A file in rules/ or audit/rules/ defines one of these, named after the file, and the build registers it.
struct Rule {
  std::string_view id;
  Kind kind = Kind::advice;
  Level level = Level::warn;
  bool essential = false;  // Nothing can be built without it, so it runs even under --no-lint.
  std::string_view summary;
  std::string_view explanation;  // Markdown.
  // One of these three.
  void (*check)(Check&) = nullptr;
  void (*check_collection)(CollectionCheck&) = nullptr;
  void (*check_file)(FileCheck&) = nullptr;
};

// What a rule reports. The linter settles its level, and turns it into a Diagnostic.
struct Finding {
  Range range;
  std::string message;
  std::string hint;
  Flaw flaw = Flaw::none;      // Makes it an error under a target that refuses this.
  std::optional<Level> level;  // In place of the rule's.
  std::optional<Edit> fix;     // Only where it surely keeps the meaning.
};

std::span<const Rule* const> lint_rules();
std::span<const Rule* const> audit_rules();
std::vector<std::string_view> rule_ids();
const Rule* find_rule(std::string_view id);

}  // namespace hone::lint
