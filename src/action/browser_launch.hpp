#pragma once

#include "action/channel.hpp"
#include "support/paths.hpp"

namespace hone::action {

// How to start sdk/browser/driver.ts, with `home` for all that it and Chromium write. Throws an Error if Node
// or Chromium is missing.
Channel::Child browser_driver(const Path& home);

}  // namespace hone::action
