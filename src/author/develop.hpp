#pragma once

#include <functional>
#include <optional>
#include <span>

#include "author/build.hpp"

namespace hone {

struct DevelopOptions {
  std::vector<std::string> operands;
  BuildOptions build;
  // Shell text for the arguments with which to run each new bundle.
  std::optional<std::string> run_arguments;
  bool keep_stdout_clean = false;
};

struct DevelopEvents {
  // Every skill at first; after that, those that were synced or whose findings changed.
  std::function<void(std::span<const BuildResult>)> built;
  std::function<void(const Path&)> removed;
  std::function<void(const Error&)> failed;
  std::function<void(size_t skills)> watching;
};

// Builds, then builds again whatever a change affects, until interrupted. Only the first build can throw an
// Error.
[[noreturn]] void develop(const DevelopOptions& options, const DevelopEvents& events);

}  // namespace hone
