#pragma once

#include <functional>
#include <string_view>

#include "support/diagnostic.hpp"

namespace hone::install {

// What the user should hear of while work goes on.
struct Observer {
  // Replaces the last. Empty once the step is over.
  std::function<void(std::string_view)> progress = [](std::string_view) {};
  std::function<void(std::string_view)> warn = [](std::string_view) {};
  // A skill in a source that cannot be offered.
  std::function<void(const Diagnostic&)> skipped = [](const Diagnostic&) {};
};

}  // namespace hone::install
