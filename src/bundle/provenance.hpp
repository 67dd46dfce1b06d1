#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "bundle/bundler.hpp"
#include "bundle/module_graph.hpp"
#include "support/diagnostic.hpp"

namespace hone {

// Where a bundle's files came from.
struct Provenance {
  // Imports of files that may not ship: those outside the root and its dependencies, and files of
  // credentials.
  std::vector<Diagnostic> refusals;
  // Paths other than the inputs that could change the bundle by appearing, changing or going away.
  std::set<std::string> influences;
};

Provenance trace_provenance(const ModuleGraph& graph, std::span<const Module* const> modules,
                            const BundleEntry& entry);

bool is_dependency(std::string_view path);

}  // namespace hone
