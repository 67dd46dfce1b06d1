#include "bundle/module_graph.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "bundle/esbuild_service.hpp"
#include "support/files.hpp"

namespace hone {

std::string path_of_label(std::string_view label, const Path& folder) {
  if (label.empty() || label.starts_with(esbuild::embedded_prefix) || label.starts_with('<') ||
      label.starts_with("(disabled):")) {
    return "";
  }
  const auto resolve = [&](std::string_view relative) {
    const bool is_plain =
        !relative.starts_with('.') && !relative.starts_with('/') && folder.has_relative_path();
    return is_plain ? std::string(folder).append("/").append(relative)
                    : (folder / relative).lexically_normal().native();
  };
  // A label may end in import attributes, or in the ?query or #fragment of the import.
  label = label.substr(0, label.find(" with { "));
  const size_t suffix = label.find_first_of("?#", label.rfind('/') + 1);
  return resolve(suffix == std::string_view::npos || is_file(resolve(label)) ? label
                                                                             : label.substr(0, suffix));
}

ModuleGraph::ModuleGraph(const std::string& metafile, const Path& folder) {
  const nlohmann::json document = nlohmann::json::parse(metafile);
  for (const auto& [label, input] : document.at("inputs").items()) {
    Module& module = modules_[label] = {.label = label, .path = path_of_label(label, folder)};
    for (const nlohmann::json& import : input.at("imports")) {
      if (import.value("external", false)) {
        module.externals.push_back(import.at("path"));
      } else {
        module.imports.push_back({.label = import.at("path"), .specifier = import.value("original", "")});
      }
    }
  }
  for (auto& [label, module] : modules_) {
    std::erase_if(module.imports, [&](const Import& import) { return !modules_.contains(import.label); });
  }
  for (const auto& [name, output] : document.at("outputs").items())
    entries_[name] = output.value("entryPoint", "");
}

std::vector<const Module*> ModuleGraph::modules_of(const std::string& output) const {
  std::vector<const Module*> found = {&at(entries_.at(output))};
  std::set<const Module*> seen = {found[0]};
  for (size_t index = 0; index < found.size(); ++index) {
    for (const Import& import : found[index]->imports) {
      if (const Module* module = &at(import.label); seen.insert(module).second) found.push_back(module);
    }
  }
  return found;
}

}  // namespace hone
