#pragma once

#include <functional>

namespace hone {

// Forks a process that outlives this one and its terminal, and returns true in it. That process calls
// `prepare`, and then gives up its standard streams. Only then does this one return false. No other thread
// may be running.
bool detach(const std::function<void()>& prepare);

}  // namespace hone
