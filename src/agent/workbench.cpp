#include "agent/workbench.hpp"

#include <cerrno>
#include <set>

#include "support/format.hpp"
#include "support/replace.hpp"

namespace hone::agent {
namespace {

std::string place_of(const ReadySkill& skill) {
  return "skills/" + skill.name;
}

// A link to the shared files of its workspace would lead nowhere in the sandbox.
bool reaches_outside(const ReadySkill& skill) {
  return std::ranges::any_of(skill.files, [&](const SkillFile& file) {
    return file.standing == Standing::member && file.source != (skill.folder / file.path).native();
  });
}

// What is installed beside the scripts stays, as they may need it. A remote's address may hold a token.
std::vector<Path> private_parts(const ReadySkill& skill) {
  std::vector<Path> parts;
  std::set<std::string_view> folders;
  for (const SkillFile& file : skill.files) {
    if (file.standing == Standing::secret) parts.push_back(skill.folder / file.path);
    for (auto folder = parent_of(file.path); folders.insert(folder).second; folder = parent_of(folder)) {
      if (Path git = skill.folder / folder / ".git"; is_taken(git)) parts.push_back(std::move(git));
    }
  }
  return parts;
}

}  // namespace

bool is_writable(const Path& place, const sandbox::Settings& settings) {
  const auto covers = [&](const sandbox::Share& share) {
    return share.is_writable && is_within(place, real_path(share.source));
  };
  return covers({settings.workspace, "", !settings.workspace.empty()}) ||
         std::ranges::any_of(settings.shares, covers);
}

Workbench::FreshFolder::FreshFolder()
    : path(real_path(std::filesystem::temp_directory_path()) / "hone-run-XXXXXX") {
  if (mkdtemp(path.data()) == nullptr) throw io_error("create the folder", path, errno);
}

// This fails, as it should, if the folder has files.
Workbench::FreshFolder::~FreshFolder() {
  rmdir(path.c_str());
}

Workbench::Workbench(std::span<const ReadySkill> skills, sandbox::Settings settings) {
  if (settings.workspace.empty()) settings.workspace = fresh_.emplace().path;
  for (const ReadySkill& skill : skills) {
    const auto* first = &*std::ranges::find(skills, skill.name, &ReadySkill::name);
    if (first != &skill) {
      throw Error(ErrorCode::invalid_input,
                  formatted("{} and {} are both named `{}`", display(first->folder), display(skill.folder),
                            skill.name),
                  "give the path of one");
    }
    share(skill, settings);
  }
  sandbox_ = sandbox::open_sandbox(settings);
  for (const ReadySkill& skill : skills)
    skills_.push_back(skill.placed_at(path_in(sandbox_->home(), place_of(skill))));
}

void Workbench::share(const ReadySkill& skill, sandbox::Settings& settings) {
  if (is_writable(skill.folder, settings)) {
    if (skill.folder == real_path(settings.workspace)) {
      throw Error(ErrorCode::usage, "the working folder is the skill's own, which is read-only",
                  "give --workdir another folder");
    }
    for (sandbox::Share& share : settings.shares)
      share.is_writable = share.is_writable && !is_within(real_path(share.source), skill.folder);
    settings.shares.push_back({skill.folder});
  }
  Path folder = skill.folder;
  if (reaches_outside(skill)) {
    folder = (copies_ ? *copies_ : copies_.emplace()).path() / skill.name;
    overwrite_with_tree(folder, skill.read_members());
  }
  settings.shares.push_back({folder, place_of(skill)});
  std::ranges::move(private_parts(skill), std::back_inserter(settings.hidden));
}

std::optional<Path> Workbench::leftovers() const {
  std::error_code unreadable;
  if (!fresh_ || std::filesystem::is_empty(fresh_->path, unreadable)) return std::nullopt;
  return fresh_->path;
}

}  // namespace hone::agent
