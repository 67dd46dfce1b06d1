#pragma once

#include <string>
#include <vector>

#include "support/tree.hpp"

namespace hone::sandbox {

// hone with its libraries and their loader, which runs in any image for the same processor.
struct PortableProgram {
  Tree files;
  std::string loader;

  // What starts it, once its files are in `folder`.
  std::vector<std::string> words_in(const std::string& folder) const;
};

const PortableProgram& portable_program();

}  // namespace hone::sandbox
