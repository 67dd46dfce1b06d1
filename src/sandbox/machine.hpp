#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// This machine. Nothing that a command starts outlives the command.
std::unique_ptr<Sandbox> open_machine(const Settings& settings);

// Throws an Error that gives the fix if commands cannot be confined here.
void check_machine();

}  // namespace hone::sandbox
