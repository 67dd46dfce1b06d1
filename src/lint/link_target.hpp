#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace hone::lint {

// A link's target, as a path.
struct LinkTarget {
  enum class Form : uint8_t { inside, outside, absolute, placeholder };

  Form form = Form::inside;
  std::string path;  // For Form::inside: relative to the skill, without ".", "..", escapes, query or anchor.
};

LinkTarget read_link_target(std::string_view target);

// Finds files the way a case-sensitive disk does, whatever this one is, and reads each folder once.
class FolderIndex {
 public:
  explicit FolderIndex(std::string root) : root_(std::move(root)) {}

  // The path as it is spelt on disk, which differs from `path` in letter case at most. Nothing if absent.
  std::optional<std::string> spelling_of(std::string_view path);
  // A file that was perhaps meant: one with a similar name in the same folder, or this name one folder away.
  std::optional<std::string> likely_meant(std::string_view path);

 private:
  const std::vector<FolderEntry>& entries_of(const std::string& folder);

  std::string root_;
  size_t guesses_ = 0;
  std::map<std::string, std::vector<FolderEntry>> listings_;
};

}  // namespace hone::lint
