#include "author/test_plan.hpp"

#include "skill/selection.hpp"
#include "skill/skill_files.hpp"

namespace hone {
namespace {

constexpr std::string_view test_ending = ".test.ts";

class Planner {
 public:
  TestPlan take() { return std::move(plan_); }

  void add_default() {
    const auto workspace = find_workspace(current_folder());
    if (workspace) add_shared(workspace);
    add_skills({});
  }

  void add_operand(const std::string& operand) {
    const Path path = real_path(operand);
    const auto workspace = find_workspace(is_taken(path) ? path : current_folder());
    if (is_file(path) && operand.ends_with(test_ending)) return add_file(path, workspace);
    const bool is_shared =
        workspace && (path == workspace->shared_folder ||
                      (operand == "shared" && !is_taken(workspace->skills_folder / operand)));
    if (is_shared || (workspace && path == workspace->root)) add_shared(workspace);
    if (!is_shared) add_skills({&operand, 1});
  }

 private:
  void add_skills(std::span<const std::string> operands) {
    for (const SkillLocation& skill : select_skills(operands, current_folder(), Nested::skip)) {
      add_tests_below(real_path(skill.folder) / "src",
                      {.root = boundary_of(skill), .workspace = skill.workspace()}, add_skill(skill));
    }
  }

  std::optional<size_t> add_skill(const SkillLocation& skill) {
    plan_.workspaces.push_back(skill.surroundings->workspace);
    plan_.folders.merge(folders_around(skill));
    const Path source = real_path(skill.folder) / entry_source;
    if (!is_file(source)) return std::nullopt;
    const auto known = std::ranges::find(plan_.skills, source, &BundleEntry::source);
    const auto index = static_cast<size_t>(known - plan_.skills.begin());
    if (known == plan_.skills.end()) {
      plan_.skills.push_back({.source = source, .root = boundary_of(skill), .workspace = skill.workspace()});
    }
    return index;
  }

  void add_shared(const std::shared_ptr<const Workspace>& workspace) {
    plan_.workspaces.push_back(workspace);
    add_tests_below(workspace->shared_folder, {.root = workspace->root, .workspace = workspace.get()},
                    std::nullopt);
  }

  void add_file(const Path& file, const std::shared_ptr<const Workspace>& workspace) {
    plan_.workspaces.push_back(workspace);
    plan_.folders.insert(file.parent_path());
    for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
      if (!is_file(folder / skill_file_name)) continue;
      const SkillLocation skill = locate_skill_file(folder / skill_file_name);
      return add_test({.source = file, .root = boundary_of(skill), .workspace = skill.workspace()},
                      add_skill(skill));
    }
    add_test({.source = file,
              .root = workspace ? workspace->root : current_folder(),
              .workspace = workspace.get()},
             std::nullopt);
  }

  void add_tests_below(const Path& top, BundleEntry entry, std::optional<size_t> skill) {
    Folders folders;
    add_folder_tree(folders, top);
    for (const std::string& folder : folders) {
      for (const FolderEntry& file : list_folder(folder)) {
        entry.source = Path(folder) / file.name;
        if (file.name.ends_with(test_ending) && !is_litter(file.name) && is_file(entry.source))
          add_test(entry, skill);
      }
    }
    plan_.folders.merge(folders);
  }

  void add_test(const BundleEntry& entry, std::optional<size_t> skill) {
    if (seen_.insert(entry.source).second) plan_.tests.push_back({.entry = entry, .skill = skill});
  }

  TestPlan plan_;
  std::set<Path> seen_;
};

}  // namespace

TestPlan plan_tests(std::span<const std::string> operands) {
  Planner planner;
  if (operands.empty()) planner.add_default();
  for (const std::string& operand : operands) planner.add_operand(operand);
  return planner.take();
}

}  // namespace hone
