#pragma once

#include "agent/custom/transport.hpp"

namespace hone::agent {

// Tells the recorder what a custom engine's JSON says, and returns its session id.
std::string read_session_result(std::string_view reply, const Exchange& exchange, const Transport& transport);

}  // namespace hone::agent
