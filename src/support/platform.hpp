#pragma once

#include <cstdint>

#include "support/descriptor.hpp"
#include "support/paths.hpp"

// The calls that POSIX lacks. Another system needs its own platform_*.cpp and watcher_*.cpp, and nothing
// else.
namespace hone::platform {

Path running_program();

// Swaps two paths in one step. False if the file system cannot.
bool exchange(const Path& first, const Path& second);

// A nameless file in memory, to be read from its start.
Descriptor memory_file(std::string_view content);

// Becomes readable when the child ends. Empty if the system cannot say.
Descriptor exit_descriptor(int process);

// Keeps from children what this process was itself handed by its parent, beyond the standard streams.
void withhold_descriptors();

// The shared libraries that this process has loaded, by the paths at which it found them.
std::vector<Path> loaded_libraries();

// Keeps the user's other processes from this one's memory and descriptors.
void forbid_inspection();

// Processors that this process may use.
unsigned processor_count();

// The time that a file changed now would get, in nanoseconds. It lags the ordinary clock.
int64_t file_clock();

}  // namespace hone::platform
