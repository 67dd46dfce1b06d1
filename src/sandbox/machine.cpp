#include "sandbox/machine.hpp"

#include <sys/stat.h>

#include "sandbox/confinement.hpp"
#include "sandbox/open_folder.hpp"
#include "sandbox/output.hpp"
#include "sandbox/resident.hpp"
#include "sandbox/toolchains.hpp"
#include "support/cache.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

constexpr size_t most_links = 40;

const Toolchains& toolchains() {
  static const Toolchains found = find_toolchains(variable("PATH"), real_path(home_folder()));
  return found;
}

// In the unit tests, the running program is not hone, but lies beside it.
Path own_path() {
  return program_path().parent_path() / "hone";
}

// A launch costs more than all else before a model is first asked, so a good answer is remembered.
void check_machine_once() {
  [[maybe_unused]] static const bool is_checked = [] {
    const std::string fingerprint = confinement_fingerprint();
    if (cache_get("sandbox-1", "works") == fingerprint) return true;
    check_machine();
    cache_put("sandbox-1", "works", fingerprint);
    return true;
  }();
}

class Machine : public Sandbox {
 public:
  explicit Machine(const Settings& settings) : settings_(settings) {
    const bool is_fresh = settings.workspace.empty();
    workspace_ = is_fresh ? scratch_mount("work", "/workspace") : in_place(settings.workspace, true);
    home_ = scratch_mount("home", "/home/hone");
    temporary_ = scratch_mount("tmp", "/tmp");
    for (const Share& share : settings.shares) add_share(share);
    // Links are followed once, before any command can change them.
    for (const Path& place : settings.hidden) hidden_.push_back(real_path(place));
    for (const Path& place : {data_folder(), config_folder(), home_folder() / ".skilled/credentials.yaml"})
      hidden_.push_back(real_path(place));
  }
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  ~Machine() override {
    resident_.reset();
    std::error_code failure;
    std::filesystem::remove_all(scratch_.path(), failure);
    if (failure) make_removable(scratch_.path());
  }

  std::string workspace() const override { return workspace_.place; }
  std::string home() const override { return home_.place; }

  void warm_up() override {
    if (resident_ || !settings_.is_confined) return;
    const Command command{.arguments = {own_program()[0], std::string(resident_command)}, .folder = "/"};
    View inside = view();
    inside.is_first_process = true;
    resident_ = std::make_unique<Resident>(confine(command, inside));
  }

  Result run(const Command& command) override {
    // A single command, as in many a trial, is quicker without a resident.
    if (std::exchange(has_run_, true)) warm_up();
    if (resident_) {
      // If a listener throws, this ends the command too.
      std::unique_ptr<Resident> resident = std::move(resident_);
      std::optional<Result> result = resident->run(completed(command));
      if (resident->is_usable()) resident_ = std::move(resident);
      if (result) return std::move(*result);
    }
    Result result = run_as(command, launch_of(command));
    if (lacks_program(result)) {
      result.exit_code = 127;
      result.errors = formatted("{}: no such program\n", command.arguments[0]);
    } else if (settings_.is_confined && may_have_failed_to_start(result)) {
      check_confinement(view());
    }
    return result;
  }

  std::unique_ptr<Process> start(const Command& command) override {
    Launch launch = launch_of(command);
    launch.streams = Streams::converse;
    launch.errors_file = "/dev/null";
    return std::make_unique<Process>(launch);
  }

  std::vector<std::string> own_program() override {
    if (own_files_.empty()) {
      own_files_ = platform::loaded_libraries();
      own_files_.push_back(own_path());
    }
    return {own_path()};
  }

  void put(const std::string& folder, const Tree& tree) override {
    const auto place = locate(folder);
    if (!place) throw Error(ErrorCode::invalid_input, formatted("{} is outside the sandbox", folder));
    put_below(place->root, place->path, tree);
  }

  std::optional<File> get(const std::string& path, size_t most_bytes) override {
    const auto place = locate(without_links(path));
    std::optional<File> file = place ? get_below(place->root, place->path, most_bytes) : std::nullopt;
    return file && file->type != FileType::link ? file : std::nullopt;
  }

  FileTree get_tree(const std::string& folder, const TreeLimits& limits) override {
    const auto place = locate(folder);
    return place ? get_tree_below(place->root, place->path, limits) : FileTree();
  }

 private:
  struct Place {
    Path root;
    std::string path;
  };

  Mount scratch_mount(const char* name, const char* place) const {
    const Path source = scratch_.path() / name;
    if (mkdir(source.c_str(), 0700) != 0) throw io_error("create the folder", source.native(), errno);
    if (!settings_.is_confined) return {.source = source, .place = source, .is_writable = true};
    // The user's own /tmp or /home, if they grant it, must neither cover this nor be written in.
    return {
        .source = source, .place = is_granted(place) ? path_in("/.hone", name) : place, .is_writable = true};
  }

  bool is_granted(const Path& place) const {
    const auto holds_it = [&](const Share& share) {
      return !share.source.empty() && share.place_in_home.empty() &&
             is_within(place, real_path(share.source));
    };
    return holds_it({settings_.workspace}) || std::ranges::any_of(settings_.shares, holds_it);
  }

  Mount in_place(const Path& given, bool is_writable) {
    const Path real = real_path(given);
    if (settings_.is_confined && !real.has_relative_path()) {
      throw Error(ErrorCode::usage, "the sandbox cannot be given the whole of /",
                  "name the folders that are needed, or pass --no-sandbox");
    }
    const Path alias = ((current_folder() / given).lexically_normal() / "").parent_path();
    if (alias != real && real_path(alias) == real) aliases_[alias] = real;
    return {.source = real, .place = real, .is_writable = is_writable};
  }

  void add_share(const Share& share) {
    if (share.place_in_home.empty()) return shares_.push_back(in_place(share.source, share.is_writable));
    const Path source = real_path(share.source);
    const std::string place = path_in(home(), share.place_in_home);
    shares_.push_back({.source = source, .place = place, .is_writable = share.is_writable});
    if (settings_.is_confined) return;
    create_folders(parent_of(place));
    std::filesystem::create_symlink(source, place);
  }

  std::optional<Place> locate(std::string_view path) const {
    for (const Mount* mount : {&workspace_, &home_, &temporary_}) {
      if (is_within(path, mount->place))
        return Place{mount->source, std::string(path.substr(std::min(path.size(), mount->place.size() + 1)))};
    }
    return std::nullopt;
  }

  // Follows links as a command would, whose paths are not this machine's. Empty for a loop.
  std::string without_links(const Path& path, size_t links = 0) const {
    Path followed;
    for (auto part = path.begin(); part != path.end() && links < most_links; ++part) {
      if (*part == "." || part->empty()) continue;
      followed = *part == ".." ? followed.parent_path() : followed / *part;
      const auto place = locate(followed.native());
      const auto file = place ? get_below(place->root, place->path, 0) : std::nullopt;
      if (!file || file->type != FileType::link) continue;
      Path rest = followed.parent_path() / file->content.value_or("");
      while (++part != path.end()) rest /= *part;
      return without_links(rest, links + 1);
    }
    return followed;
  }

  View view() const {
    View view{.hidden = hidden_, .has_network = settings_.has_network, .aliases = aliases_};
    view.aliases.insert(toolchains().aliases.begin(), toolchains().aliases.end());
    view.mounts = {temporary_, home_, workspace_};
    view.mounts.insert(view.mounts.end(), shares_.begin(), shares_.end());
    const auto show = [&](const Path& place) {
      const auto has_it = [&](const Mount& mount) {
        return mount.source == mount.place && is_within(place, mount.source);
      };
      // /tmp on PATH is no toolchain, and would show everyone's files in the place of the scratch ones.
      if (is_within(Path(temporary_.place), place)) return;
      const auto is_above = [&](auto folder) { return is_within(place.native(), folder); };
      if (std::ranges::none_of(view.mounts, has_it) && std::ranges::none_of(system_folders, is_above))
        view.mounts.push_back({.source = real_path(place), .place = place});
    };
    std::ranges::for_each(toolchains().places, show);
    std::ranges::for_each(own_files_, show);
    return view;
  }

  Variables variables_of(const Command& command) const {
    Variables variables = command.variables;
    variables.insert({{"HOME", home()}, {"PWD", command.folder}});
    variables.insert(settings_.variables.begin(), settings_.variables.end());
    variables.insert(toolchains().variables.begin(), toolchains().variables.end());
    variables.insert({{"TMPDIR", temporary_.place}, {"LANG", "C.UTF-8"}});
    if (!variable("TZ").empty()) variables.emplace("TZ", variable("TZ"));
    return variables;
  }

  Command completed(Command command) const {
    if (command.folder.empty()) command.folder = workspace();
    command.variables = variables_of(command);
    return command;
  }

  Launch launch_of(const Command& given) const {
    const Command command = completed(given);
    if (settings_.is_confined) return confine(command, view());
    // The shell looks for the program on the command's PATH, rather than on ours.
    Launch launch{.arguments = {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", command.folder},
                  .inherits_environment = false};
    launch.arguments.insert(launch.arguments.end(), command.arguments.begin(), command.arguments.end());
    for (const auto& [name, value] : command.variables)
      launch.environment.push_back(formatted("{}={}", name, value));
    return launch;
  }

  Settings settings_;
  TemporaryFolder scratch_;
  Mount workspace_;
  Mount home_;
  Mount temporary_;
  std::vector<Mount> shares_;
  std::map<Path, Path> aliases_;
  std::vector<Path> hidden_;
  std::vector<Path> own_files_;
  std::unique_ptr<Resident> resident_;
  bool has_run_ = false;
};

}  // namespace

void check_machine() {
  check_confinement({});
}

std::unique_ptr<Sandbox> open_machine(const Settings& settings) {
  if (settings.is_confined) check_machine_once();
  return std::make_unique<Machine>(settings);
}

}  // namespace hone::sandbox
