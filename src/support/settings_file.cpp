#include "support/settings_file.hpp"

#include <charconv>

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone {

std::string read_edited_file(const Path& path) {
  constexpr size_t limit = size_t{64} << 20U;
  std::string source = read_file(path, limit);
  if (starts_like_utf16(source)) {
    throw Error(Diagnostic{.path = path, .message = "this file is UTF-16", .hint = "save it as UTF-8"});
  }
  if (source.starts_with(byte_order_mark)) source.erase(0, byte_order_mark.size());
  return source;
}

SettingsFile::SettingsFile(const Path& path) : path_(path), source_(read_edited_file(path)) {
  YamlDocument document = parse_yaml(source_);
  if (const auto& problem = document.problem) {
    const bool has_tab = contains(line_around(source_, problem->offset).in(source_), "\t");
    throw error_at({.begin = problem->offset, .end = problem->offset + 1},
                   "invalid YAML: " + problem->message,
                   has_tab ? "indent with spaces, not tabs" : "check the indentation and quotes up to here");
  }
  root_ = std::move(document.root);
}

std::span<const YamlEntry> SettingsFile::entries(const YamlNode& node,
                                                 std::span<const std::string_view> known) const {
  if (!node.is_map() && !node.is_null()) {
    throw error_at(node.range,
                   formatted("expected `key: value` lines, but this is {}", node.type_in_words()));
  }
  for (const YamlEntry& entry : node.entries) {
    const std::string& key = entry.key.text;
    if (!is_one_of(key, known)) {
      throw error_at(entry.key.range, formatted("unknown setting `{}`", key), suggestion(key, known));
    }
    if (const YamlEntry* last = node.find(key); last != &entry) {
      throw error_at(last->key.range, formatted("`{}` is set twice", key), "keep one");
    }
  }
  return node.entries;
}

std::string SettingsFile::text(const YamlNode& node) const {
  if (node.is_map() || node.is_list() || node.text.empty()) {
    throw error_at(node.range, formatted("expected text, but this is {}",
                                         node.is_string() ? "empty" : node.type_in_words()));
  }
  return node.text;
}

std::vector<std::string> SettingsFile::texts(const YamlNode& node) const {
  if (!node.is_list() && !node.is_null()) return {text(node)};
  std::vector<std::string> texts(node.items.size());
  std::ranges::transform(node.items, texts.begin(), [&](const YamlNode& item) { return text(item); });
  return texts;
}

size_t SettingsFile::count(const YamlNode& node) const {
  size_t value = 0;
  const char* end = node.text.data() + node.text.size();
  const auto result = std::from_chars(node.text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) throw error_at(node.range, "expected a whole number");
  return value;
}

size_t SettingsFile::choice(const YamlNode& node, std::span<const std::string_view> choices) const {
  if (node.is_null()) throw error_at(node.range, "this has no value", suggestion("", choices));
  const std::string word = text(node);
  const auto found = std::ranges::find(choices, word);
  if (found == choices.end()) {
    throw error_at(node.range, formatted("`{}` is not allowed here", word), suggestion(word, choices));
  }
  return static_cast<size_t>(found - choices.begin());
}

Error SettingsFile::error_at(Range range, std::string message, std::string hint) const {
  return Error(Diagnostic{.path = path_,
                          .span = SpanFinder(source_).find(range),
                          .message = std::move(message),
                          .hint = std::move(hint)});
}

}  // namespace hone
