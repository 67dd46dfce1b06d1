#pragma once

#include <cstddef>
#include <functional>

namespace hone {

// Calls `work` with each index below `count`, on every processor. The first exception stops it and is
// rethrown. `grain` is how many items are worth a thread of their own.
void parallel_for(size_t count, const std::function<void(size_t)>& work, size_t grain = 1);

}  // namespace hone
