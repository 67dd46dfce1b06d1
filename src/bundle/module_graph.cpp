#include "bundle/module_graph.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/text.hpp"

namespace hone {

namespace {

Module module_labelled(const std::string& label, const Path& folder, const Path& sdk) {
  constexpr std::string_view packages = "node_modules/";
  Module module{.label = label, .path = path_of_label(label, folder), .short_label = label};
  if (parent_of(module.path) == sdk.native()) {
    module.path.clear();
    module.short_label = std::string("hone/").append(base_name(label));
  } else if (const size_t last = label.rfind(packages); last != std::string::npos) {
    module.short_label = label.substr(last + packages.size());
  } else if (label.starts_with("../")) {
    module.short_label = base_name(label);
  }
  return module;
}

}  // namespace

std::string path_of_label(std::string_view label, const Path& folder) {
  if (label.empty() || label.starts_with('<') || label.starts_with("(disabled):")) {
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

ModuleGraph::ModuleGraph(const std::string& metafile, const Path& folder, const Path& sdk) {
  const nlohmann::json document = nlohmann::json::parse(metafile);
  for (const auto& [label, input] : document.at("inputs").items()) {
    Module& module = modules_[label] = module_labelled(label, folder, sdk);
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
  for (const auto& [name, output] : document.at("outputs").items()) {
    std::vector<std::string>& labels = outputs_[name] = {output.value("entryPoint", "")};
    for (const auto& input : output.at("inputs").items()) labels.push_back(input.key());
  }
}

std::vector<const Module*> ModuleGraph::modules_of(const std::string& output) const {
  std::vector<const Module*> found;
  std::set<const Module*> seen;
  const auto add = [&](const std::string& label) {
    const auto module = modules_.find(label);
    if (module != modules_.end() && seen.insert(&module->second).second) found.push_back(&module->second);
  };
  for (const std::string& label : outputs_.at(output)) add(label);
  for (size_t next = 0; next < found.size();) {
    for (const Import& import : found[next++]->imports) add(import.label);
  }
  return found;
}

}  // namespace hone
