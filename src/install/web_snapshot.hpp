#pragma once

#include "install/fetch.hpp"

namespace hone::install {

// Downloads a site's well-known skills, or a single file, unless the cache has what is wanted.
std::unique_ptr<Snapshot> open_web(const Source& source, const Wanted& wanted, Fetcher& fetcher);

// The files of an archive, less a top folder that holds them all; or else a lone SKILL.md.
Archive unpack_file(std::string bytes, std::string_view name);

}  // namespace hone::install
