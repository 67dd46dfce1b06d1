#pragma once

#include <vector>

#include "skill/hosts.hpp"
#include "skill/location.hpp"
#include "support/diagnostic.hpp"
#include "support/tree.hpp"

namespace hone {

// Why the service would refuse these files, and a zip of this size.
std::vector<Diagnostic> check_upload(const UploadTarget& target, const SkillLocation& skill, const Tree& tree,
                                     size_t zip_bytes);

}  // namespace hone
