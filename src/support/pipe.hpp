#pragma once

#include "support/descriptor.hpp"

namespace hone {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};

// A program that is started later does not inherit its ends.
Pipe open_pipe();

}  // namespace hone
