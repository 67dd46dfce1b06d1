#include "bundle/bundle_text.hpp"

#include <unordered_map>

#include "bundle/provenance.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace hone {
namespace {

using ByLabel = std::unordered_map<std::string_view, const Module*>;

ByLabel by_label(std::span<const Module* const> modules) {
  ByLabel index;
  for (const Module* module : modules) index.emplace(module->label, module);
  return index;
}

// The label in `// LABEL`, or in the `"LABEL"(exports) {` that opens a module which is run on demand.
std::string_view label_in(std::string_view line) {
  if (line.starts_with("// ")) return line.substr(3);
  for (const std::string_view opening : {"  \"", "  async \""}) {
    const size_t end = line.starts_with(opening) && line.ends_with(") {") ? line.rfind("\"(") : 0;
    if (end >= opening.size() && end != std::string_view::npos)
      return line.substr(opening.size(), end - opening.size());
  }
  return "";
}

std::string import_meta_of(const std::string& path) {
  return formatted("({{ url: {}, filename: {}, dirname: {}, resolve: import.meta.resolve }})",
                   json_quoted("file://" + percent_encode(path)), json_quoted(path),
                   json_quoted(parent_of(path)));
}

}  // namespace

std::string with_short_labels(std::string_view code, std::span<const Module* const> modules) {
  const ByLabel known = by_label(modules);
  std::vector<Edit> edits;
  for (const std::string_view line : split(code, "\n")) {
    const std::string_view label = label_in(line);
    const auto named = label.empty() ? known.end() : known.find(label);
    if (named != known.end())
      edits.push_back({.range = range_of(label, code), .replacement = named->second->short_label});
  }
  return apply_edits(code, edits);
}

std::string own_code_in(std::string_view code, std::span<const Module* const> modules) {
  const ByLabel known = by_label(modules);
  std::string own;
  bool is_own = false;
  for (const std::string_view line : split(code, "\n")) {
    const auto named = line.starts_with("// ") ? known.find(label_in(line)) : known.end();
    if (named != known.end()) {
      // The skill may itself lie in a node_modules.
      const std::string_view path = named->second->path;
      const std::string_view home = parent_of(modules[0]->path);
      is_own = !is_dependency(is_within(path, home) ? path.substr(home.size()) : path) &&
               extension_of(path) != ".md";
    }
    if (is_own) own.append(line).append("\n");
  }
  return own;
}

std::string with_own_import_meta(std::string_view code, std::span<const Module* const> modules) {
  const ByLabel known = by_label(modules);
  const Module* current = modules[0];
  std::vector<Edit> edits;
  for (const std::string_view line : split(code, "\n")) {
    const auto named = known.find(label_in(line));
    if (named != known.end() && !named->second->path.empty()) current = named->second;
    if (!contains(line, import_meta_placeholder)) continue;
    edits.push_back(
        {.range = range_of(line, code),
         .replacement = replace_all(line, import_meta_placeholder, import_meta_of(current->path))});
  }
  return apply_edits(code, edits);
}

}  // namespace hone
