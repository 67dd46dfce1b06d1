#pragma once

#include "action/load.hpp"
#include "bundle/bundler.hpp"

namespace hone::action {

// Compiles a bundle and reads its manifest, in a worker that has no credentials and can make no request.
// Throws an Error that names `source`.
LoadedSkill inspect_bundle(const std::string& source, const Bundle& bundle);

}  // namespace hone::action
