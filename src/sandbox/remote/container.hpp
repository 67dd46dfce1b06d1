#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// In order of preference: what HONE_CONTAINERS names, or else docker and podman.
std::vector<std::string_view> container_programs();

// One container, from an image that has already been pulled. Nothing of this machine is mounted but the
// shares.
std::unique_ptr<Sandbox> open_container(const Settings& settings);

}  // namespace hone::sandbox
