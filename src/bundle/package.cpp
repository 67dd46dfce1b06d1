#include "bundle/package.hpp"

#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

constexpr size_t largest_package = 500'000'000;

std::string_view top_of(std::string_view path) {
  return path.substr(0, path.find('/'));
}

bool is_for_authors(std::string_view path, bool has_entry) {
  const std::string_view top = top_of(path);
  if (is_one_of(top, {"evals", ".github", settings_name, skill_kits_settings_name, "hone-env.d.ts"}))
    return true;
  return has_entry &&
         (top.starts_with("tsconfig") || top.ends_with(".log") || path.ends_with(".test.ts") ||
          is_one_of(top, {"src", "coverage", "package.json", "package-lock.json", "pnpm-lock.yaml",
                          "pnpm-workspace.yaml", "yarn.lock", "bun.lock", "biome.json"}));
}

class Planner {
 public:
  explicit Planner(const Skill& skill) : skill_(skill), has_entry_(skill.has_entry()) {}

  PackagePlan plan() {
    SkillFiles listed = list_skill_files(skill_.location, boundary_of(skill_.location), Litter::skip);
    plan_.folders = std::move(listed.folders);
    size_t bytes = 0;
    for (SkillFile& file : listed.files) {
      if (!ships(file)) continue;
      bytes += file.status.size;
      plan_.files.push_back(std::move(file));
    }
    if (bytes > largest_package) {
      report(Level::error, skill_file_name,
             formatted("the skill's files come to {}; hone builds up to {}", size_text(bytes),
                       size_text(largest_package)),
             "list what need not ship under `build.exclude` in hone.yaml");
    }
    return std::move(plan_);
  }

 private:
  bool report(Level level, std::string_view path, std::string message, std::string hint) {
    plan_.diagnostics.push_back({.rule = "package",
                                 .level = level,
                                 .path = formatted("{}/{}", skill_.location.folder, path),
                                 .message = std::move(message),
                                 .hint = std::move(hint)});
    return false;
  }

  bool is_excluded(std::string_view path) const {
    const Workspace* workspace = skill_.location.workspace();
    const auto matches = [&](const std::string& pattern) { return matches_pattern(path, pattern); };
    return path != skill_file_name && workspace != nullptr &&
           std::ranges::any_of(workspace->excluded, matches);
  }

  bool is_linked(std::string_view path) const {
    return contains(skill_.source, formatted("]({}", path)) ||
           contains(skill_.source, formatted("](./{}", path));
  }

  bool ships(const SkillFile& file) {
    const bool is_unwanted =
        file.standing == Standing::litter || is_for_authors(file.path, has_entry_) || is_excluded(file.path);
    if ((is_unwanted || file.standing == Standing::secret) && is_linked(file.path)) {
      return report(Level::warn, file.path, "SKILL.md links to this file, but it does not ship",
                    "give it another name or folder, or remove the link");
    }
    if (is_unwanted) return false;
    if (file.standing != Standing::member) return explain_standing(file);
    if (has_entry_ && (file.path == entry_bundle || file.path == parent_of(entry_bundle))) {
      return report(Level::error, file.path,
                    formatted("this is in the way of the bundle of {}", entry_source),
                    "rename it, or remove it if it is left from an earlier build");
    }
    if (contains(file.path, "\\") || first_invalid_byte(file.path) || printable(file.path) != file.path) {
      return report(Level::error, file.path,
                    "this name has a backslash or a character that a zip cannot carry", "rename it");
    }
    // Hosts take a second SKILL.md for another skill, or refuse the upload.
    if (file.path != skill_file_name && equal_ignoring_case(base_name(file.path), skill_file_name) &&
        !contains(skill_.source, file.path)) {
      return report(Level::warn, file.path, "left out: a skill has one SKILL.md",
                    "rename it, or name its path in SKILL.md if it must ship");
    }
    return true;
  }

  bool explain_standing(const SkillFile& file) {
    switch (file.standing) {
      case Standing::secret:
        return report(file.path == skill_file_name ? Level::error : Level::info, file.path,
                      "left out, as a file of credentials", "");
      case Standing::outside_link:
        return report(Level::error, file.path, "this link leads outside the skill and its workspace",
                      "copy the file in, or remove the link");
      case Standing::broken_link:
        return report(Level::error, file.path, "this link leads nowhere, or in a loop",
                      "mend it, or remove it");
      case Standing::unreadable:
        return report(Level::error, file.path, "this folder cannot be read",
                      "check its owner and permissions");
      default:
        return report(Level::warn, file.path, "left out: it is not a regular file", "");
    }
  }

  const Skill& skill_;
  bool has_entry_;
  PackagePlan plan_;
};

// A file in one of the usual folders, or one that SKILL.md names, may be both imported and read by the agent.
bool is_only_source(const SkillFile& file, const Skill& skill, const Bundle& bundle) {
  const bool is_source = file.path.ends_with(".ts") || is_one_of(file.source, bundle.inputs);
  return is_source && !is_one_of(top_of(file.path), {"scripts", "references", "assets", "agents"}) &&
         !contains(skill.source, file.path);
}

}  // namespace

PackagePlan plan_package(const Skill& skill) {
  // What lies beside a lone action file is no part of it.
  return skill.location.is_loose ? PackagePlan() : Planner(skill).plan();
}

Tree assemble_package(const Skill& skill, const PackagePlan& plan, const Bundle* bundle) {
  // The very text that was linted, less the byte order mark that would stop hosts from loading it.
  Tree tree = {{.path = std::string(skill_file_name),
                .content = skill.source.substr(
                    skill.source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)}};
  for (const SkillFile& file : plan.files) {
    if (file.path == skill_file_name || (bundle != nullptr && is_only_source(file, skill, *bundle))) continue;
    tree.push_back(
        {.path = file.path, .content = read_file(file.source), .executable = file.status.executable});
  }
  if (bundle != nullptr) {
    tree.push_back({.path = std::string(entry_bundle),
                    .content = bundle->code,
                    .executable = bundle->code.starts_with("#!")});
  }
  std::ranges::sort(tree, {}, &TreeFile::path);
  return tree;
}

}  // namespace hone
