#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// One sandbox of the server at OPENSANDBOX_BASE_URL.
std::unique_ptr<Sandbox> open_opensandbox(const Settings& settings);

}  // namespace hone::sandbox
