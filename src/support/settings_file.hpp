#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/paths.hpp"
#include "support/yaml.hpp"

namespace hone {

// A YAML file that people write by hand. Each accessor throws an Error that points at the offending value.
class SettingsFile {
 public:
  SettingsFile() = default;
  explicit SettingsFile(const Path& path);

  const Path& path() const { return path_; }
  const YamlNode& root() const { return root_; }

  // The entries of a map, or none for an empty value. Keys must be among `known`, and none may repeat.
  std::span<const YamlEntry> entries(const YamlNode& node, std::span<const std::string_view> known) const;
  std::string text(const YamlNode& node) const;
  // One text alone counts as a list of one.
  std::vector<std::string> texts(const YamlNode& node) const;
  size_t count(const YamlNode& node) const;
  // The index of the node's text in `choices`.
  size_t choice(const YamlNode& node, std::span<const std::string_view> choices) const;

  Error error_at(Range range, std::string message, std::string hint = {}) const;

 private:
  Path path_;
  std::string source_;
  YamlNode root_;
};

// Reads a small text file that people edit, without its byte order mark. Throws for UTF-16.
std::string read_edited_file(const Path& path);

}  // namespace hone
