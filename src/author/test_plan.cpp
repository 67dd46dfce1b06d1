#include "author/test_plan.hpp"

#include "skill/selection.hpp"
#include "skill/skill_files.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

constexpr std::string_view test_ending = ".test.ts";

class Planner {
 public:
  TestPlan take() { return std::move(plan_); }

  void add_default() {
    const auto workspace = find_workspace(current_folder());
    if (workspace) add_shared(workspace);
    const bool has_only_shared =
        !plan_.tests.empty() && discover_skills(workspace->root, Search::actions).empty();
    if (has_only_shared) {
      plan_.folders.insert(workspace->skills_folder);
    } else {
      add_skills({});
    }
  }

  void add_operand(const std::string& operand) {
    const Path path = real_path(operand);
    const auto workspace = find_workspace(is_taken(path) ? path : current_folder());
    if (is_file(path) && path.filename() != skill_file_name) {
      if (operand.ends_with(test_ending)) return add_part(path, workspace);
      if (defines_actions(path)) return add_skills({&operand, 1});
      throw Error(ErrorCode::usage, formatted("{} is not a test file", operand),
                  "give a skill, a folder, or a file named *.test.ts");
    }
    if (is_folder(path) &&
        (skill_around(path) || (workspace && is_within(path.parent_path(), workspace->shared_folder)))) {
      return add_part(path, workspace);
    }
    const bool is_shared =
        workspace && (path == workspace->shared_folder ||
                      (operand == "shared" && !is_taken(workspace->skills_folder / operand)));
    if (is_shared || (workspace && path == workspace->root)) add_shared(workspace);
    if (!is_shared) add_skills({&operand, 1});
  }

 private:
  void add_skills(std::span<const std::string> operands) {
    for (const Path& place : searched_places(operands, current_folder(), Search::actions))
      add_folder_tree(plan_.folders, place);
    for (const SkillLocation& skill : select_skills(operands, current_folder(), Search::actions)) {
      const std::optional<size_t> index = add_skill(skill);
      if (!skill.is_loose || skill.action_source.empty()) {
        const Path folder = real_path(skill.folder);
        add_tests_below(skill.action_source.empty() ? folder / "src" : folder, test_entry(skill, {}), index);
      } else if (const Path test = real_path(skill.file).replace_extension(test_ending); is_file(test)) {
        add_test(test_entry(skill, test), index);
      }
    }
  }

  static BundleEntry test_entry(const SkillLocation& skill, const Path& source) {
    return {.source = source,
            .root = boundary_of(skill),
            .workspace = skill.workspace(),
            .kind = skill.action_source.empty() ? EntryKind::script : EntryKind::action_test};
  }

  // The action skill that a test lies beside, or else any skill that it lies in.
  static std::optional<SkillLocation> skill_of_test(const Path& path) {
    const std::string lone = replace_all(path.native(), test_ending, ".ts");
    for (const Path& source : {Path(lone), path.parent_path() / action_file_name}) {
      if (defines_actions(source)) return locate_skill_file(source);
    }
    return skill_around(path);
  }

  std::optional<size_t> add_skill(const SkillLocation& skill) {
    plan_.workspaces.push_back(skill.surroundings->workspace);
    plan_.folders.merge(folders_around(skill));
    SkillLocation real = skill;
    real.folder = real_path(skill.folder);
    const BundleEntry entry = entry_of(real);
    if (!is_file(entry.source)) return std::nullopt;
    const auto known = std::ranges::find(plan_.skills, entry.source, &BundleEntry::source);
    const auto index = static_cast<size_t>(known - plan_.skills.begin());
    if (known == plan_.skills.end()) plan_.skills.push_back(entry);
    return index;
  }

  void add_shared(const std::shared_ptr<const Workspace>& workspace) {
    plan_.workspaces.push_back(workspace);
    add_tests_below(workspace->shared_folder, {.root = workspace->root, .workspace = workspace.get()},
                    std::nullopt);
  }

  // One test file, or a folder of them, inside a skill or not.
  void add_part(const Path& path, const std::shared_ptr<const Workspace>& workspace) {
    plan_.workspaces.push_back(workspace);
    plan_.folders.insert(path.parent_path());
    const auto skill = skill_of_test(path);
    const Path root = workspace ? workspace->root : current_folder();
    const BundleEntry entry = skill ? test_entry(*skill, path)
                                    : BundleEntry{.source = path, .root = root, .workspace = workspace.get()};
    const std::optional<size_t> index = skill ? add_skill(*skill) : std::nullopt;
    return is_folder(path) ? add_tests_below(path, entry, index) : add_test(entry, index);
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
