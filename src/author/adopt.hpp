#pragma once

#include "author/scaffold.hpp"

namespace hone {

// Makes the package scripts of the skill-kits workspace at or above `folder` call hone. Nothing else in a
// package.json changes, so its layout and its lock file stay valid.
Scaffold adopt_workspace(const Path& folder);

}  // namespace hone
