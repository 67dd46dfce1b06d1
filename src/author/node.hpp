#pragma once

#include "support/paths.hpp"

namespace hone {

// The user's Node, from PATH. Throws if there is none.
Path find_node();

}  // namespace hone
