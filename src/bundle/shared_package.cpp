#include "bundle/shared_package.hpp"

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/json.hpp"

namespace hone {

std::optional<SharedPackage> shared_package_of(const Workspace& workspace) {
  std::string name = "@skills/shared";
  nlohmann::json entry = "src/index.ts";
  if (const Path path = workspace.shared_folder / "package.json"; is_file(path)) {
    const nlohmann::json manifest = read_json_file(path);
    if (manifest.contains("name") && manifest["name"].is_string()) name = manifest["name"];
    if (manifest.contains("main")) entry = manifest["main"];
    if (manifest.contains("exports"))
      entry = manifest["exports"].contains(".") ? manifest["exports"]["."] : manifest["exports"];
  }
  // Conditional exports are left to esbuild, which needs the package installed.
  if (!entry.is_string() || name.empty() || contains(name, "\\")) return std::nullopt;
  const Path file = real_path(workspace.shared_folder / entry.get<std::string>());
  return is_file(file) ? std::optional(SharedPackage{.name = name, .entry = file}) : std::nullopt;
}

}  // namespace hone
