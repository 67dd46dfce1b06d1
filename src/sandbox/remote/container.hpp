#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// What HONE_CONTAINERS names, else docker, else podman. Nothing if it is not on PATH.
std::optional<Path> find_container_program();

// One container, from an image that has already been pulled. Nothing of this machine is mounted but the
// shares.
std::unique_ptr<Sandbox> open_container(const Settings& settings);

}  // namespace hone::sandbox
