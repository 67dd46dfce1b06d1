#pragma once

#include "eval/trial/scrubber.hpp"

namespace hone::eval {

// Less what package managers install.
sandbox::FileTree look_at_workspace(sandbox::Sandbox& sandbox);

// Sets the evidence's changes, less any to the `ignored` paths.
void note_changes(const sandbox::FileTree& before, const sandbox::FileTree& after,
                  std::span<const std::string> ignored, const Scrubber& scrubber, Evidence& evidence);

// The files that match, as workspace/PATH. No link is kept, since it could lead anywhere from a report.
Tree collect_artifacts(const sandbox::FileTree& workspace, std::span<const std::string> patterns,
                       const Scrubber& scrubber);

}  // namespace hone::eval
