#include <fstream>
#include <set>

#include "sandbox/confinement.hpp"
#include "sandbox/output.hpp"
#include "sandbox/toolchains.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

using Words = std::vector<std::string>;

// One thing for bubblewrap to put in place.
struct Step {
  std::string place;
  Words words;
};

std::string kernel_value(const char* path) {
  std::string value;
  std::getline(std::ifstream(path), value);
  return value;
}

bool is_restricted_by_apparmor() {
  return kernel_value("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") == "1";
}

// Ubuntu lets a program make namespaces only if it has a profile, as the system's bubblewrap has since 25.04.
const Path& bubblewrap() {
  static const Path program = is_restricted_by_apparmor() && is_file("/usr/bin/bwrap")
                                  ? "/usr/bin/bwrap"
                                  : real_path(program_path().parent_path() / "bwrap");
  return program;
}

Step bind(const Mount& mount) {
  return {mount.place, {mount.is_writable ? "--bind" : "--ro-bind", mount.source, mount.place}};
}

struct SystemView {
  std::vector<Mount> mounts;
  std::vector<Step> others = {{"/proc", {"--proc", "/proc"}}, {"/dev", {"--dev", "/dev"}}};
  std::vector<Path> hidden;

  SystemView() {
    for (const Path folder : system_folders) {
      const FileType type = link_status_of(folder).type;
      if (type == FileType::folder) mounts.push_back({folder, folder});
      if (type == FileType::link) others.push_back({folder, {"--symlink", read_symlink(folder), folder}});
    }
    const Path resolver = real_path("/etc/resolv.conf");
    if (resolver.parent_path() != "/etc" && is_file(resolver)) mounts.push_back({resolver, resolver});
    // Root reads these as their owner, even with no capabilities.
    if (geteuid() == 0)
      hidden = {"/etc/shadow",   "/etc/shadow-", "/etc/gshadow",
                "/etc/gshadow-", "/etc/ssh",     "/etc/ssl/private"};
  }
};

std::string rebased(std::string_view path, std::string_view from, std::string_view to) {
  if (path == from) return std::string(to);
  return Path(formatted("{}/{}", to, path.substr(from.size()))).lexically_normal();
}

void add_masks(std::vector<Step>& steps, const Path& hidden, std::span<const Mount> mounts) {
  for (const Mount& mount : mounts) {
    if (hidden == mount.source || !is_within(hidden, mount.source) || !is_taken(hidden)) continue;
    const std::string place = rebased(hidden.native(), mount.source.native(), mount.place);
    steps.push_back(is_folder(hidden) ? Step{place, {"--tmpfs", place}} : bind({"/dev/null", place}));
  }
}

// A link that some mount already shows works as it is.
void add_alias(std::vector<Mount>& mounts, std::string_view alias, std::string_view real) {
  const auto is_in_the_way = [&](const Mount& mount) {
    return is_within(mount.place, alias) || (is_within(alias, mount.place) && mount.source == mount.place);
  };
  if (std::ranges::any_of(mounts, is_in_the_way)) return;
  const std::vector<Mount> earlier = mounts;
  for (const Mount& mount : earlier) {
    if (is_within(mount.place, real))
      mounts.push_back({mount.source, rebased(mount.place, real, alias), mount.is_writable});
    else if (!mount.is_writable && mount.source == mount.place && is_within(real, mount.place))
      mounts.push_back({real, std::string(alias)});
  }
}

// What is hidden or read-only in a writable folder would be bare to the next command if a folder above it
// were renamed. A mount point cannot be.
void pin_folders(std::vector<Step>& steps) {
  std::map<std::string, bool, std::less<>> is_users_writable;
  for (const Step& step : steps)
    is_users_writable[step.place] = step.words == bind({step.place, step.place, true}).words;
  std::set<std::string> pins;
  for (const auto& [place, _] : is_users_writable) {
    std::vector<std::string> between;
    std::string_view folder = parent_of(place);
    for (; folder.size() > 1 && !is_users_writable.contains(folder); folder = parent_of(folder))
      between.emplace_back(folder);
    const auto holder = is_users_writable.find(folder);
    if (holder != is_users_writable.end() && holder->second) pins.insert(between.begin(), between.end());
  }
  for (const std::string& pin : pins) steps.push_back(bind({pin, pin, true}));
}

// bubblewrap follows links while it can still reach the whole machine. A command that had swapped a folder
// for a link could have the next one's mounts come from, or be made, anywhere.
void refuse_swapped_folders(std::span<const Step> steps, std::span<const Mount> mounts) {
  const auto check = [](const Path& path) {
    if (real_path(path) == path && link_status_of(path).type != FileType::link) return;
    throw Error(ErrorCode::in_the_way,
                formatted("a command has replaced a folder of {} by a link", display(path)));
  };
  for (const Mount& writable : mounts) {
    if (!writable.is_writable) continue;
    for (const Mount& mount : mounts) {
      if (is_within(mount.source, writable.source)) check(mount.source);
    }
    for (const Step& step : steps) {
      if (step.place == writable.place || !is_within(std::string_view(step.place), writable.place)) continue;
      const Path point = rebased(step.place, writable.place, writable.source.native());
      for (Path part = point; part != writable.source; part = part.parent_path()) {
        if (link_status_of(part).type == FileType::link) check(part);
      }
    }
  }
}

std::vector<Step> steps_of(const View& view) {
  static const SystemView system;
  std::vector<Mount> mounts = system.mounts;
  mounts.insert(mounts.end(), view.mounts.begin(), view.mounts.end());
  for (const auto& [alias, real] : view.aliases) add_alias(mounts, alias.native(), real.native());
  std::vector<Step> steps = system.others;
  std::ranges::transform(mounts, std::back_inserter(steps), bind);
  for (const Path& hidden : system.hidden) add_masks(steps, hidden, system.mounts);
  for (const Path& hidden : view.hidden) add_masks(steps, hidden, mounts);
  add_masks(steps, real_path(home_folder()), system.mounts);
  pin_folders(steps);
  // A mount covers whatever was put below it earlier.
  std::ranges::stable_sort(steps, {}, [](const Step& step) { return step.place.size(); });
  refuse_swapped_folders(steps, view.mounts);
  return steps;
}

std::string fix_for(std::string_view complaint) {
  const std::string opt_out = "; or pass --no-sandbox to run commands with all your rights";
  if (!contains_any(complaint, "namespace uid_map permitted") && !contains(complaint, "uid map") &&
      !contains(complaint, "slave"))
    return "see `hone doctor`" + opt_out;
  if (is_restricted_by_apparmor()) {
    return formatted(
        "AppArmor denies user namespaces: put `abi <abi/4.0>, profile hone-bwrap \"{}\" flags=(unconfined) "
        "{{ userns, }}` in /etc/apparmor.d/hone-bwrap and run `sudo systemctl reload apparmor`{}",
        bubblewrap().native(), opt_out);
  }
  return "allow user namespaces: on a host, `sudo sysctl user.max_user_namespaces=15000` (on Ubuntu 24.04, "
         "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`); for a container, start it with "
         "`--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
         "systempaths=unconfined`" +
         opt_out;
}

}  // namespace

Launch confine(const Command& command, const View& view) {
  Words options = {"--unshare-user",       "--unshare-pid",     "--unshare-ipc", "--unshare-uts",
                   "--unshare-cgroup-try", "--die-with-parent", "--cap-drop",    "ALL"};
  if (view.is_first_process) options.emplace_back("--as-pid-1");
  if (!view.has_network) options.emplace_back("--unshare-net");
  for (const Step& step : steps_of(view)) options.insert(options.end(), step.words.begin(), step.words.end());
  options.insert(options.end(), {"--remount-ro", "/", "--chdir", command.folder});
  // These travel by descriptor: in its own environment LD_PRELOAD would act on bubblewrap, and in its
  // arguments a key could be read by any user.
  for (const auto& [name, value] : command.variables)
    options.insert(options.end(), {"--setenv", name, value});

  Launch launch{.arguments = {bubblewrap(), "--args", "3", "--"}, .inherits_environment = false};
  launch.arguments.insert(launch.arguments.end(), command.arguments.begin(), command.arguments.end());
  // What follows a NUL in a value would be read as options.
  for (const std::string& option : options)
    launch.third_input.append(option, 0, option.find('\0')).push_back('\0');
  platform::withhold_descriptors();
  return launch;
}

bool may_have_failed_to_start(const Result& result) {
  return result.exit_code == 1 && result.errors.starts_with("bwrap: ");
}

bool lacks_program(const Result& result) {
  return result.exit_code == 1 && result.errors.starts_with("bwrap: execvp ");
}

void check_confinement(const View& view) {
  if (!is_file(bubblewrap())) {
    throw Error(ErrorCode::missing_tool, formatted("the sandbox needs {}", bubblewrap().native()),
                "install hone again, or pass --no-sandbox to run commands with all your rights");
  }
  const Command probe{.arguments = {"/bin/sh", "-c", ""}, .folder = "/"};
  const Result result = run_as(probe, confine(probe, view));
  if (result.exit_code == 0) return;
  const std::string_view complaint = trim(line_around(result.errors, 0).in(result.errors));
  throw Error(ErrorCode::missing_tool, formatted("the sandbox cannot start: {}", complaint),
              fix_for(complaint));
}

std::string confinement_fingerprint() {
  return formatted("{} {} {} {} {}", kernel_value("/proc/sys/kernel/random/boot_id"), geteuid(),
                   kernel_value("/proc/sys/user/max_user_namespaces"), status_of("/proc/self/ns/user").inode,
                   status_of(bubblewrap()).changed);
}

}  // namespace hone::sandbox
