#include "sandbox/toolchains.hpp"

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

// What an installation keeps beside its bin: those of Node, Python, Ruby, conda, Homebrew and pyenv.
constexpr std::string_view companions[] = {"lib",        "lib64",    "libexec", "include", "share", "ssl",
                                           "pyvenv.cfg", "versions", "version", "Cellar",  "opt",   "shims"};

class Collector {
 public:
  explicit Collector(Path home) : home_(std::move(home)) {}

  void add_search_folder(const Path& folder) {
    if (is_system(folder) || is_within(home_, folder)) return;
    add_installation(folder);
    for (const FolderEntry& entry : list_folder(folder)) {
      if (entry.type != FileType::link) continue;
      add_linked_program(real_path(folder / entry.name));
      if (is_file(folder / entry.name)) add_aliases(folder / entry.name);
    }
  }

  void add(const Path& place) {
    if (!is_covered(place) && !is_within(home_, place)) {
      std::erase_if(places_, [&](const Path& other) { return is_within(other, place); });
      places_.push_back(place);
    }
  }

  const std::vector<Path>& places() const { return places_; }
  const std::map<Path, Path>& aliases() const { return aliases_; }

 private:
  static bool is_system(const Path& place) {
    return std::ranges::any_of(system_folders,
                               [&](auto folder) { return is_within(place.native(), folder); });
  }

  bool is_covered(const Path& place) const {
    return is_system(place) ||
           std::ranges::any_of(places_, [&](const Path& other) { return is_within(place, other); });
  }

  void add_installation(const Path& folder) {
    add(folder);
    const Path prefix = folder.parent_path();
    if (!is_one_of(folder.filename().native(), {"bin", "sbin", "shims"}) || is_within(home_, prefix)) return;
    for (const FolderEntry& entry : list_folder(prefix)) {
      const Path place = prefix / entry.name;
      if (is_one_of(entry.name, companions) && entry.type != FileType::link && !is_private(place)) add(place);
    }
  }

  // Programs keep their logins in a user's .local/share, and a project keeps its keys in ssl. conda's has
  // only the certificates that it trusts.
  bool is_private(const Path& place) const {
    if (place.filename() == "ssl") return !is_folder(place.parent_path() / "conda-meta");
    return place.filename() == "share" &&
           (place.parent_path().filename() == ".local" || place == real_path(home_ / ".local/share") ||
            place == real_path(data_folder().parent_path()));
  }

  void add_linked_program(const Path& program) {
    if (is_covered(program) || !is_file(program) || !status_of(program).executable) return;
    constexpr std::string_view packages = "/node_modules/";
    if (const size_t at = program.native().find(packages); at != std::string::npos)
      return add(program.native().substr(0, at + packages.size() - 1));
    if (program.parent_path().filename() != "bin") return add(program);
    add_search_folder(program.parent_path());
  }

  // The link must lead somewhere, so that this ends.
  void add_aliases(const Path& link) {
    Path followed = link.parent_path();
    for (const Path& part : read_symlink(link)) {
      followed = part == ".." ? followed.parent_path() : followed / part;
      if (link_status_of(followed).type != FileType::link) continue;
      const Path real = real_path(followed);
      if (is_covered(followed)) {
        add_aliases(followed);
      } else {
        aliases_[followed] = real;
      }
      followed = real;
    }
  }

  Path home_;
  std::vector<Path> places_;
  std::map<Path, Path> aliases_;
};

}  // namespace

Toolchains find_toolchains(std::string_view search_path, const Path& home) {
  Collector collector(home);
  Variables variables;
  std::vector<std::string> folders;
  for (const std::string_view entry : split(search_path, ":")) {
    if (!entry.starts_with('/') || !is_folder(std::string(entry))) continue;
    const Path folder = real_path(entry);
    if (is_one_of(folder.native(), folders)) continue;
    folders.push_back(folder);
    try {
      collector.add_search_folder(folder);
    } catch (const Error&) {
      continue;  // The user cannot read it either.
    }
    const Path rustup =
        real_path(variable("RUSTUP_HOME").empty() ? home / ".rustup" : variable("RUSTUP_HOME"));
    if (is_file(folder / "rustup") && is_folder(rustup)) {
      collector.add(rustup);
      variables["RUSTUP_HOME"] = rustup;
    }
  }
  // A suite's scripts and the file tools count on the system's programs.
  for (const char* folder : {"/usr/bin", "/bin"}) {
    if (!is_one_of(real_path(folder).native(), folders)) folders.push_back(real_path(folder));
  }
  variables["PATH"] = join(folders, ":");
  return {.places = collector.places(), .aliases = collector.aliases(), .variables = std::move(variables)};
}

}  // namespace hone::sandbox
