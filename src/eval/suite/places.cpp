#include "eval/suite/places.hpp"

#include "skill/skill_files.hpp"
#include "support/archive.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

Path named_place(const Path& root, const Field& field) {
  // A suite written on Windows.
  const Path place = real_path(root / field.text());
  return is_taken(place) ? place : real_path(root / replace_all(field.text(), "\\", "/"));
}

}  // namespace

Places::Places(Path root, Path limit) : root_(std::move(root)), limit_(std::move(limit)), boundary_(root_) {
  for (const std::string_view mark : {settings_name, std::string_view(".git")}) {
    const std::optional<Path> around = nearest_folder_with(root_, mark);
    if (around && !is_within(real_path(home_folder()), *around) && is_within(boundary_, *around))
      boundary_ = *around;
  }
}

bool Places::may_read(const Path& real) const {
  if (is_past_limit(real)) return false;
  return is_within(real, root_) || (is_within(real, boundary_) && !is_secret_path(real.native(), boundary_));
}

bool Places::is_past_limit(const Path& real) const {
  return !limit_.empty() && !is_within(real, limit_);
}

void Places::check_limit(const Field& field, const Path& real) const {
  if (is_past_limit(real)) throw field.error(formatted("`{}` is outside the workspace", field.text()));
}

Path Places::find(const Field& field, FileType type) const {
  const Path place = named_place(root_, field);
  check_limit(field, place);
  if (!may_read(place)) {
    throw field.error(
        formatted("`{}` is outside the skill and its repository, or is a file of credentials", field.text()),
        "copy it into evals/");
  }
  if (status_of(place).type == type) return place;
  const bool is_in_evals = status_of(root_ / "evals" / field.text()).type == type;
  throw field.error(
      formatted("there is no {} `{}`", type == FileType::file ? "file" : "folder", field.text()),
      is_in_evals ? formatted("paths start from the skill's folder: write `evals/{}`", field.text())
                  : formatted("paths start from {}", display(root_)));
}

Path Places::file(const Field& field) const {
  return find(field, FileType::file);
}

Path Places::folder(const Field& field) const {
  return find(field, FileType::folder);
}

Path Places::skill(const Field& field) const {
  const Path place = named_place(root_, field);
  check_limit(field, place);
  const bool is_beside = place.parent_path() == root_.parent_path();
  if (!is_beside && !may_read(place)) {
    throw field.error(formatted("`{}` is neither beside the skill nor in its repository", field.text()),
                      "copy it into evals/");
  }
  if (is_skill_folder(place)) return place;
  throw field.error(formatted("there is no SKILL.md in `{}`", field.text()),
                    formatted("paths start from {}", display(root_)));
}

std::optional<std::string> path_in_workspace(std::string_view path) {
  std::string plain = Path(path).lexically_normal();
  if (plain.size() > 1 && plain.ends_with('/')) plain.pop_back();
  if (plain == ".") return "";
  return is_contained_path(plain) ? std::optional(plain) : std::nullopt;
}

std::string workspace_path(const Field& field, std::string_view path) {
  if (auto plain = path_in_workspace(path)) return *plain;
  throw field.error(formatted("`{}` is outside the workspace", path), "give a relative path with no `..`");
}

bool is_skill_folder(const Path& folder) {
  return is_file(folder / skill_file_name) || is_file(folder / action_file_name);
}

}  // namespace hone::eval
