#pragma once

#include <span>

#include "author/build.hpp"
#include "cli/command.hpp"

// What `hone build`, `hone pack` and `hone dev` share.
namespace hone::cli {

Flag out_flag();
Flag minify_flag();
Flag no_lint_flag();
// Reads those three flags and --typecheck.
BuildOptions read_build_options(const Arguments& arguments);

// `verb` is what was done to each skill that changed, such as "built".
Exit write_build_results(std::span<const BuildResult> results, std::string_view verb, Console& console);

}  // namespace hone::cli
