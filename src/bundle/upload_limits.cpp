#include "bundle/upload_limits.hpp"

#include "support/format.hpp"

namespace hone {

std::vector<Diagnostic> check_upload(const UploadTarget& target, const SkillLocation& skill, const Tree& tree,
                                     size_t zip_bytes) {
  std::vector<Diagnostic> diagnostics;
  const auto refuse = [&](std::string_view path, const std::string& what, Level level = Level::error) {
    diagnostics.push_back(
        {.rule = "upload-limit",
         .level = level,
         .path = formatted("{}/{}", skill.folder, path),
         .message = formatted("{} {}", target.id, what),
         .hint = "remove what the agent does not need, or list it under `build.exclude` in hone.yaml"});
  };
  const auto check_size = [&](std::string_view path, size_t bytes, size_t limit, std::string_view what) {
    if (limit == 0 || bytes <= limit) return;
    refuse(path, formatted("takes at most {} {}, and this is {}", size_text(limit), what, size_text(bytes)));
  };

  size_t bytes = 0;
  for (const TreeFile& file : tree) {
    bytes += file.content.size();
    check_size(file.path, file.content.size(), target.file_bytes, "in one file");
    if (file.path != skill_file_name && equal_ignoring_case(base_name(file.path), skill_file_name)) {
      refuse(file.path, "takes exactly one SKILL.md");
    }
    if (!target.refuses_plugins_and_zips) continue;
    if (file.path.ends_with(".claude-plugin/plugin.json"))
      refuse(file.path, "takes no plugin manifest in a skill");
    if (extension_of(file.path) == ".zip") refuse(file.path, "may refuse a zip inside a zip", Level::warn);
  }
  if (target.files != 0 && tree.size() > target.files) {
    refuse(skill_file_name,
           formatted("takes at most {} files, and this skill has {}", target.files, tree.size()));
  }
  check_size(skill_file_name, bytes, target.bytes, "before zipping");
  check_size(skill_file_name, zip_bytes, target.zip_bytes, "as a zip");
  return diagnostics;
}

}  // namespace hone
