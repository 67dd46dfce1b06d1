#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bundle/module_graph.hpp"

// Touches to esbuild's unminified output, in which a comment names each module. No line is added or removed,
// so a source map stays true.
namespace hone {

// Shortens the modules' names, so that the bundle does not depend on where packages are stored.
std::string with_short_labels(std::string_view code, std::span<const Module* const> modules);

// The code of those modules that are neither libraries nor Markdown.
std::string own_code_in(std::string_view code, std::span<const Module* const> modules);

inline constexpr std::string_view import_meta_placeholder = "__honeImportMeta";

// Replaces the placeholder with the `import.meta` that each module would have if it were not bundled.
std::string with_own_import_meta(std::string_view code, std::span<const Module* const> modules);

}  // namespace hone
