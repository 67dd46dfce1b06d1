#pragma once

#include "support/process.hpp"

namespace hone::action {

// How to start sdk/browser/driver.ts, with `home` for all that it and Chromium write. Throws an Error if Node
// or Chromium is missing.
Launch browser_driver(const Path& home);

}  // namespace hone::action
