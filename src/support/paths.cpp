#include "support/paths.hpp"

#include <fnmatch.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "support/error.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace hone {
namespace {

// The XDG specification says to ignore a value that is empty or relative.
Path xdg_folder(const char* variable, const char* fallback) {
  const char* value = std::getenv(variable);
  return (value != nullptr && value[0] == '/' ? Path(value) : home_folder() / fallback) / "hone";
}

}  // namespace

const Path& current_folder() {
  static const Path folder = std::filesystem::current_path();
  return folder;
}

Path real_path(const Path& path) {
  const Path absolute = path.is_absolute() ? path : current_folder() / path;
  const std::unique_ptr<char, void (*)(void*)> real(realpath(absolute.c_str(), nullptr), std::free);
  if (real) return real.get();
  const Path resolved = (real_path(absolute.parent_path()) / absolute.filename()).lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view parent_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, std::max<size_t>(slash, 1));
}

std::string path_in(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string extension_of(std::string_view path) {
  const std::string_view name = base_name(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : lower_case(name.substr(dot));
}

std::string display_path(std::string_view path) {
  std::string_view base = current_folder().native();
  if (path == base) return ".";
  for (const char* prefix : {"", "../", "../../", "../../../"}) {
    if (base.size() <= 1) break;
    if (is_within(path, base))
      return prefix + std::string(path.substr(std::min(path.size(), base.size() + 1)));
    base = parent_of(base);
  }
  return std::string(path);
}

bool matches_pattern(std::string_view path, std::string_view pattern) {
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  const bool anywhere = pattern.starts_with("**/") || !contains(pattern, "/");
  if (pattern.starts_with("**/")) pattern.remove_prefix(3);
  if (pattern.starts_with('/')) pattern.remove_prefix(1);
  const int flags = FNM_LEADING_DIR | (contains(pattern, "**") ? 0 : FNM_PATHNAME);
  const std::string glob(pattern);
  while (fnmatch(glob.c_str(), std::string(path).c_str(), flags) != 0) {
    const size_t slash = path.find('/');
    if (!anywhere || slash == std::string_view::npos) return false;
    path.remove_prefix(slash + 1);
  }
  return true;
}

Path home_folder() {
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/') return home;
  static const Path of_account = [] {
    const passwd* account = getpwuid(getuid());
    return Path(account != nullptr ? account->pw_dir : "/");
  }();
  return of_account;
}

Path cache_folder() {
  return xdg_folder("XDG_CACHE_HOME", ".cache");
}

Path data_folder() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

Path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

const Path& program_path() {
  static const Path path = platform::running_program();
  return path;
}

}  // namespace hone
