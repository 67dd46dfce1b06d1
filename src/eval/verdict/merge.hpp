#pragma once

#include "eval/report/report.hpp"

namespace hone::eval {

// Joins the shards of one run, from places that load_report takes, as a new run in `home`. Throws, before it
// writes anything, if they overlap, are not all there, are unfinished or are of different runs.
Report merge_shards(std::span<const Path> places, const Path& home, std::span<const std::string> formats);

}  // namespace hone::eval
