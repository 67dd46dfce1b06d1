#pragma once

#include <cstddef>
#include <string>

// How the system confines a worker. confinement_linux.cpp does it with seccomp.
namespace hone::action {

// A path to this very program, even if an upgrade has since replaced its file.
std::string worker_program();

// From now on this process can compute, and talk over its stdin, and nothing else: see
// tools/worker_filter.cpp. Throws an Error if the system will not see to that.
void confine_this_process(size_t most_memory);

}  // namespace hone::action
