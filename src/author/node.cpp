#include "author/node.hpp"

#include "support/error.hpp"
#include "support/process.hpp"

namespace hone {

Path find_node() {
  if (const auto node = find_program("node")) return *node;
  throw Error(ErrorCode::missing_tool, "running a skill's script needs Node, and `node` is not on PATH",
              "install Node 18.20 or later");
}

}  // namespace hone
