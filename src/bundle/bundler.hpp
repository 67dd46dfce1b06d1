#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bundle/esbuild_service.hpp"
#include "bundle/sdk_folder.hpp"
#include "skill/location.hpp"
#include "support/diagnostic.hpp"

namespace hone {

enum class EntryKind : uint8_t {
  script,
  action_test,  // A script that may import an action skill.
  // These two are files that call defineSkill.
  sandboxed_actions,  // As a module for a worker, which has the SDK already.
  scripted_actions,   // As a command line for Node.
};

struct BundleEntry {
  Path source;
  Path root;  // Files may come only from here and from installed dependencies.
  const Workspace* workspace = nullptr;
  EntryKind kind = EntryKind::script;
};

// What becomes the scripts/main.mjs of a skill.
BundleEntry entry_of(const SkillLocation& skill);

struct BundleOptions {
  bool minify = false;
  bool source_map = false;
  // Never shipped: it may import from anywhere, and each module keeps its own import.meta.
  bool is_test = false;
};

struct Bundle {
  std::string code;
  std::string own_code;  // Of sandboxed actions: less libraries and Markdown.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> inputs;      // The files that went in.
  std::vector<std::string> influences;  // Other paths, present or not, that could change it.

  bool failed() const { return has_errors(diagnostics); }
};

// Turns TypeScript entry points into single ES modules for Node 18 and later, with the SDK built in.
class Bundler {
 public:
  // One bundle for each entry, in order. A failure of one does not affect the others.
  std::vector<Bundle> bundle(std::span<const BundleEntry> entries, const BundleOptions& options);

 private:
  std::vector<Bundle> bundle_together(std::span<const BundleEntry> entries, const BundleOptions& options);

  SdkFolder sdk_;
  std::unique_ptr<esbuild::Service> service_;
};

}  // namespace hone
