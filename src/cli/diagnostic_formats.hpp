#pragma once

#include <span>

#include "cli/console.hpp"
#include "support/diagnostic.hpp"

// Diagnostics for programs. Each is written as it goes, since a large run has too many to build in memory.
namespace hone::cli {

// An array of objects with rule, level, path, line, column and message, and a few keys more.
void write_json_findings(Stream& stream, std::span<const Diagnostic> diagnostics);
// SARIF 2.1.0, with what GitHub code scanning requires.
void write_sarif(Stream& stream, std::span<const Diagnostic> diagnostics);
// Workflow commands, which GitHub Actions shows as annotations.
void write_github_annotations(Stream& stream, std::span<const Diagnostic> diagnostics);

Json findings_as_json(std::span<const Diagnostic> diagnostics);

}  // namespace hone::cli
