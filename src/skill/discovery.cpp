#include "skill/discovery.hpp"

#include <set>

#include "skill/skill.hpp"
#include "skill/skill_files.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"

namespace hone {
namespace {

constexpr size_t deepest_search = 64;

struct Visit {
  std::string folder;
  std::shared_ptr<const Surroundings> surroundings;
  bool is_start = false;
};

struct Found {
  std::vector<SkillLocation> skills;
  std::vector<Visit> folders;
  std::vector<Visit> links;
};

std::string child_of(const std::string& folder, std::string_view name) {
  return std::string(folder == "/" ? "" : folder).append("/").append(name);
}

bool holds_skill_file(const std::string& folder) {
  return is_taken(child_of(folder, skill_file_name));
}

// Published repositories hold the whole skill in src/, and at their top a copy of skill.ts without the files
// that it imports.
std::string action_source_in(const std::string& folder) {
  const std::string top = child_of(folder, action_file_name);
  if (!defines_actions(top)) return "";
  const std::string whole = child_of(child_of(folder, "src"), action_file_name);
  return defines_actions(whole) && read_file(whole) == read_file(top) ? whole : top;
}

bool holds_skill(const std::string& folder) {
  return holds_skill_file(folder) || !action_source_in(folder).empty();
}

bool is_skills_folder(std::string_view folder, const Workspace* workspace) {
  return base_name(folder) == "skills" ||
         (workspace != nullptr && workspace->skills_folder.native() == folder);
}

// Looks upwards, once, for what the search otherwise learns on its way down.
std::shared_ptr<const Surroundings> surroundings_of(const std::string& folder, bool is_skill, Search kind) {
  auto found = std::make_shared<Surroundings>(
      Surroundings{.workspace = kind == Search::untrusted ? nullptr : find_workspace(folder),
                   .collection = std::string(is_skill ? parent_of(folder) : folder)});
  size_t height = 0;
  for (std::string above(parent_of(folder)); above != "/"; above = parent_of(above), ++height) {
    const std::string settings = child_of(above, skill_kits_settings_name);
    if (found->skill_kits_settings.empty() && is_file(settings)) found->skill_kits_settings = settings;
    // Further up than one category, a folder called "skills" is more likely a checkout than what a host
    // reads.
    if (height < 2 && !found->is_skills_folder && is_skills_folder(above, found->workspace.get())) {
      found->collection = above;
      found->is_skills_folder = true;
    }
  }
  return found;
}

// One folder of the search.
class FolderSearch {
 public:
  FolderSearch(const Visit& visit, Search kind) : visit_(visit), kind_(kind), around_(visit.surroundings) {}

  Found run() {
    try {
      entries_ = list_folder(visit_.folder);
    } catch (const Error&) {
      if (visit_.is_start) throw;
      // Loading it will fail in the same way, and say so.
      if (is_directly_in_skills_folder()) add_skill(skill_file_name);
      return std::move(found_);
    }
    // An audit heeds no mark that the skill itself could have left.
    if (has(reports_mark) && !visit_.is_start && kind_ != Search::untrusted) return {};
    notice_settings();
    if (const FolderEntry* file = skill_file()) {
      add_skill(file->name).file_is_link = file->type == FileType::link;
      if (kind_ != Search::nested) return std::move(found_);
      if (has_subfolders()) change().outer_skill = visit_.folder;
    } else if ((is_directly_in_skills_folder() && has("src") && is_file(path_of(entry_source))) ||
               (kind_ == Search::actions && !action_source().empty())) {
      add_skill(skill_file_name);
      return std::move(found_);
    } else if (around_->outer_skill.empty()) {
      notice_skills_folder();
    }
    add_subfolders();
    return std::move(found_);
  }

 private:
  std::string path_of(std::string_view name) const { return child_of(visit_.folder, name); }
  bool has(std::string_view name) const {
    return std::ranges::binary_search(entries_, name, {}, &FolderEntry::name);
  }
  bool has_subfolders() const {
    return std::ranges::count(entries_, FileType::folder, &FolderEntry::type) > 0;
  }
  bool is_directly_in_skills_folder() const {
    return around_->outer_skill.empty() && parent_of(visit_.folder) == around_->collection;
  }

  Surroundings& change() {
    auto copy = std::make_shared<Surroundings>(*around_);
    around_ = copy;
    return *copy;
  }

  SkillLocation& add_skill(std::string_view file_name) {
    return found_.skills.emplace_back(SkillLocation{.folder = visit_.folder,
                                                    .file = path_of(file_name),
                                                    .surroundings = around_,
                                                    .action_source = action_source()});
  }

  std::string action_source() const { return has(action_file_name) ? action_source_in(visit_.folder) : ""; }

  SkillLocation& add_loose_skill(std::string_view file_name) {
    return found_.skills.emplace_back(SkillLocation{
        .folder = visit_.folder, .file = path_of(file_name), .is_loose = true, .surroundings = around_});
  }

  void notice_settings() {
    if (has(skill_kits_settings_name)) change().skill_kits_settings = path_of(skill_kits_settings_name);
    if (visit_.is_start || kind_ == Search::untrusted || !(has(settings_name) || has("packages"))) return;
    if (auto workspace = open_workspace(visit_.folder)) change().workspace = std::move(workspace);
  }

  // Anywhere else than where a skill is expected, a file called skill.md is more likely a page about skills.
  const FolderEntry* skill_file() const {
    const auto exact = std::ranges::find(entries_, skill_file_name, &FolderEntry::name);
    if (exact != entries_.end()) return &*exact;
    const bool is_in_category = around_->is_skills_folder && around_->outer_skill.empty() &&
                                base_name(around_->collection) == "skills";
    if (!visit_.is_start && !is_directly_in_skills_folder() && !is_in_category) return nullptr;
    for (const FolderEntry& entry : entries_) {
      if (equal_ignoring_case(entry.name, skill_file_name)) return &entry;
      const std::string name = lower_case(entry.name);
      const bool is_near_miss =
          is_one_of(name, {"skills.md", "skill.md.txt", "skill.md.md", "skill.markdown"});
      if (is_near_miss && !load_skill({.file = path_of(entry.name)}).description.empty()) return &entry;
    }
    return nullptr;
  }

  void notice_skills_folder() {
    const bool is_named = is_skills_folder(visit_.folder, around_->workspace.get());
    if (is_named) {
      Surroundings& around = change();
      around.collection = visit_.folder;
      around.is_skills_folder = true;
    } else if (visit_.is_start && around_->collection == visit_.folder &&
               std::ranges::any_of(entries_,
                                   [&](auto& entry) { return holds_skill_file(path_of(entry.name)); })) {
      change().is_skills_folder = true;
    }
    if (is_named || visit_.is_start) add_loose_files();
  }

  void add_loose_files() {
    for (const FolderEntry& entry : entries_) {
      if (kind_ == Search::actions && defines_actions(path_of(entry.name)))
        add_loose_skill(entry.name).action_source = path_of(entry.name);
      if (entry.type != FileType::file || extension_of(entry.name) != ".md") continue;
      if (is_one_of(lower_case(entry.name), {"readme.md", "agents.md", "claude.md", "index.md"})) continue;
      const Skill skill = load_skill({.file = path_of(entry.name)});
      if (!skill.name.empty() && !skill.description.empty()) add_loose_skill(entry.name);
    }
  }

  void add_subfolders() {
    for (const FolderEntry& entry : entries_) {
      if (entry.type != FileType::folder && entry.type != FileType::link) continue;
      Visit next{.folder = path_of(entry.name), .surroundings = around_};
      if ((is_litter(entry.name) || entry.name == "dist") && !holds_skill_file(next.folder)) continue;
      if (entry.name == "evals" && around_->outer_skill == visit_.folder) continue;
      if (entry.type == FileType::folder) {
        found_.folders.push_back(std::move(next));
      } else if (around_->outer_skill.empty() && (entry.name == "skills" || holds_skill(next.folder))) {
        // Other links are not followed: one could lead to the whole disk.
        found_.links.push_back(std::move(next));
      } else if (around_->is_skills_folder && around_->collection == visit_.folder &&
                 extension_of(entry.name).empty() && status_of(next.folder).type == FileType::absent) {
        found_.skills.push_back(
            {.folder = next.folder, .file = child_of(next.folder, skill_file_name), .surroundings = around_});
      }
    }
  }

  const Visit& visit_;
  Search kind_;
  std::shared_ptr<const Surroundings> around_;
  std::vector<FolderEntry> entries_;
  Found found_;
};

template <class Item>
void move_all(std::vector<Item>& from, std::vector<Item>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

// Level by level, so that each level's folders can be read in parallel.
Found search(std::vector<Visit> level, Search kind) {
  Found all;
  for (size_t depth = 0; depth < deepest_search && !level.empty(); ++depth) {
    std::vector<Found> results(level.size());
    parallel_for(
        level.size(), [&](size_t index) { results[index] = FolderSearch(level[index], kind).run(); }, 64);
    level.clear();
    for (Found& found : results) {
      move_all(found.skills, all.skills);
      move_all(found.folders, level);
      move_all(found.links, all.links);
    }
  }
  return all;
}

bool is_searched(std::string_view folder, const std::set<std::string, std::less<>>& roots) {
  for (; folder != "/"; folder = parent_of(folder)) {
    if (roots.contains(folder)) return true;
  }
  return false;
}

}  // namespace

std::vector<SkillLocation> discover_skills(const Path& folder, Search kind) {
  const Visit start{
      .folder = folder, .surroundings = surroundings_of(folder, holds_skill(folder), kind), .is_start = true};
  Found found = search({start}, kind);

  std::set<std::string, std::less<>> roots = {real_path(folder)};
  std::vector<SkillLocation> skills = std::move(found.skills);
  while (!found.links.empty()) {
    std::vector<Visit> unseen;
    for (Visit& link : found.links) {
      const std::string target = real_path(link.folder);
      const bool is_output = contains(target, "/dist/") || contains(target, "/node_modules/");
      const bool is_seen = is_output ? roots.contains(target) : is_searched(target, roots);
      if (is_seen || is_within(std::string_view(link.folder), target) || !is_folder(target)) continue;
      roots.insert(target);
      unseen.push_back(std::move(link));
    }
    found = search(std::move(unseen), kind);
    move_all(found.skills, skills);
  }
  std::ranges::sort(skills, {}, &SkillLocation::file);
  return skills;
}

std::optional<SkillLocation> skill_around(const Path& path) {
  const auto folder = nearest_folder_with(path.parent_path(), skill_file_name);
  return folder ? std::optional(locate_skill_file(*folder / skill_file_name)) : std::nullopt;
}

bool defines_actions(const std::string& file) {
  if (!file.ends_with(".ts") || file.ends_with(".test.ts") || file.ends_with(".d.ts")) return false;
  try {
    return is_file(file) && contains(read_file(file, largest_skill_file), "defineSkill");
  } catch (const Error&) {
    return false;
  }
}

SkillLocation locate_skill_file(const Path& file) {
  const std::string folder = file.parent_path();
  if (file.filename() == action_file_name) return locate_skill_file(child_of(folder, skill_file_name));
  const bool is_loose = !equal_ignoring_case(file.filename().native(), skill_file_name);
  auto surroundings = std::make_shared<Surroundings>(*surroundings_of(folder, !is_loose, Search::outermost));
  if (const std::string own = child_of(folder, skill_kits_settings_name); is_file(own)) {
    surroundings->skill_kits_settings = own;
  }
  const std::string lone_source = defines_actions(file) ? file.native() : "";
  return {.folder = folder,
          .file = file,
          .is_loose = is_loose,
          .file_is_link = link_status_of(file).type == FileType::link,
          .surroundings = std::move(surroundings),
          .action_source = is_loose ? lone_source : action_source_in(folder)};
}

}  // namespace hone
