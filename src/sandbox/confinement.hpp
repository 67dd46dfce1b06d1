#pragma once

#include "sandbox/sandbox.hpp"

// How the system confines one command. confinement_linux.cpp does it with bubblewrap.
namespace hone::sandbox {

struct Mount {
  Path source;  // A real path.
  std::string place;
  bool is_writable = false;
};

// All that a command sees, beyond the system folders.
struct View {
  std::vector<Mount> mounts;
  std::vector<Path> hidden;  // Real paths.
  bool has_network = false;
  bool is_first_process = false;  // The command itself is process 1, and must reap the others.
  // Second names of mounted places, by which the user knows them: each leads through a link to the real path.
  std::map<Path, Path> aliases;
};

// The launch that runs `command` in the view, with no variables but the command's. Nothing that it starts
// outlives it. Throws if an earlier command has put a link where something is to be mounted.
Launch confine(const Command& command, const View& view);

// Whether the result may be that of a launch that never got as far as the command.
bool may_have_failed_to_start(const Result& result);
// Whether it got that far, and found no such program.
bool lacks_program(const Result& result);

// Throws an Error that gives the fix if no command can run in the view.
void check_confinement(const View& view);

// Changes whenever the answer of check_confinement is likely to.
std::string confinement_fingerprint();

}  // namespace hone::sandbox
