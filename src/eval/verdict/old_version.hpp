#pragma once

#include <optional>

#include "support/files.hpp"

namespace hone::eval {

// Another version of a skill, on disk for as long as this lives.
class OldVersion {
 public:
  // `against` is a skill's folder, or else a revision of the repository that `skill` lies in. That
  // repository's index and working tree are left alone.
  OldVersion(const Path& skill, const std::string& against, const std::string& label = "");

  const Path& folder() const { return folder_; }
  // "../old", or "main (1a2b3c4)".
  const std::string& label() const { return label_; }

 private:
  void check_out(const Path& skill, const std::string& revision);

  std::optional<TemporaryFolder> scratch_;
  Path folder_;
  std::string label_;
};

}  // namespace hone::eval
