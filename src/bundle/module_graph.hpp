#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/paths.hpp"

namespace hone {

struct Import {
  std::string label;      // Of the imported module.
  std::string specifier;  // As written.
};

struct Module {
  std::string label;        // esbuild's name for it, as it appears in a bundle's comments.
  std::string path;         // Absolute; empty for the SDK, and for what is not a file.
  std::string short_label;  // The same wherever packages and the SDK are stored.
  std::vector<Import> imports;
  std::vector<std::string> externals;  // Imports that were left to run time, as written.
};

// Which module imports which, from esbuild's metafile.
class ModuleGraph {
 public:
  ModuleGraph(const std::string& metafile, const Path& folder, const Path& sdk);

  // The modules that went into an output file, its entry first.
  std::vector<const Module*> modules_of(const std::string& output) const;
  const Module& at(const std::string& label) const { return modules_.at(label); }

 private:
  std::map<std::string, Module> modules_;
  // For each output: its entry, and its other modules, among which may be injected ones that nothing imports.
  std::map<std::string, std::vector<std::string>> outputs_;
};

// The file that one of esbuild's labels stands for, or nothing.
std::string path_of_label(std::string_view label, const Path& folder);

}  // namespace hone
