#include "eval/trial/changes.hpp"

#include "eval/grade/patterns.hpp"
#include "support/diff.hpp"
#include "support/line_diff.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

using sandbox::File;

constexpr size_t largest_diffed_file = size_t{256} << 10U;
constexpr size_t most_diffed_bytes = size_t{2} << 20U;
constexpr size_t most_kept_bytes = size_t{32} << 20U;

bool is_small_text(const File& file) {
  return file.content && file.content->size() <= largest_diffed_file && !first_invalid_byte(*file.content) &&
         file.content->find('\0') == std::string::npos;
}

const File* find_file(const sandbox::FileTree& tree, const std::string& path) {
  const auto found = std::ranges::lower_bound(tree.files, path, {}, &File::path);
  return found != tree.files.end() && found->path == path ? &*found : nullptr;
}

bool is_same(const File& left, const File& right) {
  return left.type == right.type && left.executable == right.executable && left.size == right.size &&
         left.content == right.content;
}

class ChangeList {
 public:
  ChangeList(const Scrubber& scrubber, Evidence& evidence) : scrubber_(scrubber), evidence_(evidence) {}

  void add(FileChange::Kind kind, const std::string& path, const File& before, const File& after) {
    FileChange change{.kind = kind,
                      .path = scrubber_.scrubbed(path),
                      .size = after.size,
                      .executable = after.executable,
                      .is_link = after.type == FileType::link};
    if (is_small_text(before) && is_small_text(after) && !is_in_git_folder(path) &&
        diffed_ < most_diffed_bytes) {
      // A key of several lines could not be found once each has a sign before it.
      const std::string old_text = scrubber_.scrubbed(*before.content);
      change.patch = unified_diff(printable(change.path), old_text,
                                  line_edits(old_text, scrubber_.scrubbed(*after.content)));
      diffed_ += change.patch.size();
    }
    if (kind != FileChange::Kind::deleted) {
      if (after.content && kept_ + after.size <= most_kept_bytes) change.content = after.content;
      if (change.content) kept_ += after.size;
      if (change.content) scrubber_.scrub(*change.content);
      evidence_.are_changes_whole = evidence_.are_changes_whole && change.content;
    }
    evidence_.changes.push_back(std::move(change));
  }

 private:
  const Scrubber& scrubber_;
  Evidence& evidence_;
  size_t diffed_ = 0;
  size_t kept_ = 0;
};

}  // namespace

sandbox::FileTree look_at_workspace(sandbox::Sandbox& sandbox) {
  return sandbox.get_tree(sandbox.workspace(), {.skipped = {"node_modules", ".venv", "__pycache__"}});
}

void note_changes(const sandbox::FileTree& before, const sandbox::FileTree& after,
                  std::span<const std::string> ignored, const Scrubber& scrubber, Evidence& evidence) {
  using Kind = FileChange::Kind;
  const File nothing{.content = ""};
  evidence.are_changes_whole = before.is_whole && after.is_whole;
  ChangeList list(scrubber, evidence);
  for (const File& file : after.files) {
    const File* old = find_file(before, file.path);
    if (is_one_of(file.path, ignored) || (old != nullptr ? is_same(*old, file) : !before.is_whole)) continue;
    list.add(old != nullptr ? Kind::modified : Kind::added, file.path, old != nullptr ? *old : nothing, file);
  }
  for (const File& file : before.files) {
    if (after.is_whole && find_file(after, file.path) == nullptr)
      list.add(Kind::deleted, file.path, file, nothing);
  }
  std::ranges::sort(evidence.changes, {}, &FileChange::path);
}

Tree collect_artifacts(const sandbox::FileTree& workspace, std::span<const std::string> patterns,
                       const Scrubber& scrubber) {
  const Globs wanted(patterns);
  Tree artifacts;
  for (const File& file : workspace.files) {
    if (file.type != FileType::file || !file.content || is_in_git_folder(file.path) ||
        !wanted.matches(file.path))
      continue;
    TreeFile& artifact = artifacts.emplace_back(TreeFile{"workspace/" + file.path, *file.content});
    scrubber.scrub(artifact.path);
    scrubber.scrub(artifact.content);
  }
  return artifacts;
}

}  // namespace hone::eval
