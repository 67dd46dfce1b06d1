#include "skill/skill_files.hpp"

#include "support/format.hpp"
#include "support/replace.hpp"

namespace hone {
namespace {

constexpr size_t deepest_folder = 64;

class Walk {
 public:
  Walk(const SkillLocation& skill, const Path& boundary, Litter litter)
      : root_(real_path(skill.folder)), boundary_(boundary), litter_(litter) {}

  SkillFiles run() {
    enter(root_, "", Standing::member);
    std::ranges::sort(found_.files, {}, &SkillFile::path);
    return std::move(found_);
  }

 private:
  void enter(const std::string& folder, const std::string& path, Standing standing) {
    if (ancestors_.size() == deepest_folder)
      throw too_much(formatted("folders nested over {} deep", deepest_folder));
    std::vector<FolderEntry> entries;
    try {
      entries = list_folder(folder);
    } catch (const Error&) {
      found_.files.push_back({.path = path, .source = folder, .standing = Standing::unreadable});
    }
    if (!path.empty() && standing == Standing::member &&
        std::ranges::count(entries, reports_mark, &FolderEntry::name) > 0) {
      standing = Standing::litter;
      if (litter_ == Litter::skip)
        return found_.files.push_back({.path = path, .source = folder, .standing = standing});
    }
    found_.folders.push_back(folder);
    ancestors_.push_back(folder);
    for (const FolderEntry& entry : entries) {
      if (++entries_seen_ > most_skill_files) throw too_much("over " + counted(most_skill_files, "file"));
      visit({.path = path_in(path, entry.name),
             .source = formatted("{}/{}", folder, entry.name),
             .standing = standing},
            entry.type);
    }
    ancestors_.pop_back();
  }

  void visit(SkillFile file, FileType type) {
    // A real repository's folder is git's; a folder that only has the name could hide anything.
    if (base_name(file.path) == ".git" && (type != FileType::folder || is_folder(file.source + "/objects")))
      return;
    judge_name(file, base_name(file.path));
    if (is_build_output(file)) file.standing = Standing::litter;
    if (type == FileType::link && (file.standing != Standing::litter || litter_ == Litter::list))
      follow_link(file);
    if (file.standing == Standing::litter && litter_ == Litter::skip)
      return found_.files.push_back(std::move(file));

    const bool is_dead_end =
        file.standing == Standing::outside_link || file.standing == Standing::broken_link;
    if (!is_dead_end)
      file.status = type == FileType::folder ? FileStatus{.type = type} : status_of(file.source);
    if (file.status.type == FileType::folder) return enter(file.source, file.path, file.standing);
    if (file.status.type == FileType::other) file.standing = Standing::special;
    found_.files.push_back(std::move(file));
  }

  static void judge_name(SkillFile& file, std::string_view name) {
    if (file.standing != Standing::member) return;
    if (is_litter(name)) file.standing = Standing::litter;
    if (is_secret_name(name)) file.standing = Standing::secret;
  }

  void follow_link(SkillFile& file) const {
    const std::string target = real_path(file.source);
    const auto holds = [&](const std::string& folder) { return is_within(std::string_view(folder), target); };
    if (status_of(file.source).type == FileType::absent) {
      // Whether it is broken here says nothing of where it leads on another machine.
      std::error_code ignored;
      const Path meant =
          real_path(parent_of(file.source) / std::filesystem::read_symlink(file.source, ignored));
      file.standing = is_within(meant, boundary_) ? Standing::broken_link : Standing::outside_link;
    } else if (!is_within(std::string_view(target), boundary_.native())) {
      file.standing = Standing::outside_link;
    } else if (std::ranges::any_of(ancestors_, holds)) {
      file.standing = Standing::broken_link;
    } else {
      // A harmless name must not smuggle out a file that could not go under its own.
      if (is_secret_path(target, boundary_)) file.standing = Standing::secret;
      file.source = target;
    }
  }

  // A skill with no TypeScript may keep files of its own in dist/.
  bool is_build_output(const SkillFile& file) const {
    if (file.path == "dist")
      return is_file(path_in(root_, entry_source)) || is_file(path_in(root_, action_file_name));
    return parent_of(file.path) == "dist" && (is_one_of(extension_of(file.path), {".zip", ".skill"}) ||
                                              is_file(formatted("{}/{}", file.source, skill_file_name)));
  }

  Error too_much(const std::string& what) const {
    return {ErrorCode::invalid_input, formatted("{} has {}", display_path(root_), what),
            "keep only the skill's own files in its folder"};
  }

  std::string root_;
  const Path& boundary_;
  Litter litter_;
  std::vector<std::string> ancestors_;
  size_t entries_seen_ = 0;
  SkillFiles found_;
};

}  // namespace

SkillFiles list_skill_files(const SkillLocation& skill, const Path& boundary, Litter litter) {
  return Walk(skill, boundary, litter).run();
}

Path boundary_of(const SkillLocation& skill) {
  Path folder = real_path(skill.folder);
  const Workspace* workspace = skill.workspace();
  return workspace != nullptr && is_within(folder, workspace->root) ? workspace->root : folder;
}

bool is_secret_path(std::string_view path, const Path& boundary) {
  if (is_within(path, boundary.native())) path.remove_prefix(boundary.native().size());
  return std::ranges::any_of(split(path, "/"),
                             [](std::string_view part) { return part == ".git" || is_secret_name(part); });
}

bool is_litter(std::string_view name) {
  constexpr std::string_view names[] = {".git",          ".hg",           ".svn",
                                        ".jj",           ".gitignore",    ".gitattributes",
                                        ".gitkeep",      "node_modules",  "__pycache__",
                                        ".venv",         ".tox",          ".DS_Store",
                                        "__MACOSX",      "Thumbs.db",     "desktop.ini",
                                        ".idea",         ".vscode",       ".vs",
                                        ".history",      ".editorconfig", ".ipynb_checkpoints",
                                        ".pytest_cache", ".mypy_cache",   ".ruff_cache",
                                        ".turbo"};
  constexpr std::string_view endings[] = {"~",    ".swp",         ".swo",         ".swx",
                                          ".bak", ".orig",        ".rej",         ".tmp",
                                          ".pyc", ".tsbuildinfo", "___jb_tmp___", "___jb_old___"};
  return is_one_of(name, names) || name.starts_with("._") || name.starts_with(".#") ||
         (name.starts_with('#') && name.ends_with('#')) || is_staging_folder(name) ||
         std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

bool is_secret_name(std::string_view name) {
  const std::string lowered = lower_case(name);
  const std::string extension = extension_of(lowered);
  if (is_one_of(extension, {".example", ".sample", ".template", ".pub"})) return false;
  return lowered.starts_with(".env.") || lowered.starts_with(".env-") || lowered.starts_with(".env_") ||
         is_one_of(extension, {".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore"}) ||
         is_one_of(lowered,
                   {".env", ".envrc", ".dev.vars", ".npmrc", ".pypirc", ".netrc", ".git-credentials", ".ssh",
                    ".aws", ".gnupg", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "credentials.json"});
}

}  // namespace hone
