#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bundle/bundler.hpp"
#include "skill/hosts.hpp"
#include "skill/location.hpp"
#include "support/replace.hpp"

namespace hone {

enum class Linting : uint8_t {
  enforce,
  advise,  // Findings are shown, but only those that make the skill unusable stop it.
  skip,
};

struct BuildOptions {
  std::vector<Path> outs;  // None means dist/.
  bool write_folder = true;
  std::string archive_extension = ".zip";  // Empty for no archive.
  Linting linting = Linting::enforce;
  bool typecheck = false;
  BundleOptions bundle;
  const UploadTarget* target = nullptr;
};

struct Backup {
  Path original;
  Path copy;
};

struct BuildResult {
  enum class Status : uint8_t { built, unchanged, failed };

  std::string name;
  std::string source;
  Status status = Status::failed;
  std::vector<Path> folders;
  std::vector<Path> archives;
  Foreign foreign = Foreign::back_up;  // Of those outputs.
  std::vector<Backup> backups;
  std::vector<Diagnostic> diagnostics;
  std::optional<Error> error;        // It failed for a reason other than its own content.
  std::vector<std::string> sources;  // Files and folders whose change could change it.
};

// What happens when something is in the way of one skill's output.
enum class Obstacle : uint8_t {
  stops_all,  // An Error is thrown before anything is written.
  stops_one,
};

// Lints, bundles, stages and zips. It keeps esbuild running, so a second build starts warm.
class Builder {
 public:
  explicit Builder(BuildOptions options) : options_(std::move(options)) {}

  // A skill that fails keeps its last good output, and does not hold up the others.
  std::vector<BuildResult> build(std::span<const SkillLocation> skills,
                                 Obstacle obstacle = Obstacle::stops_all);

 private:
  BuildOptions options_;
  Bundler bundler_;
};

}  // namespace hone
