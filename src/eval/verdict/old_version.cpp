#include "eval/verdict/old_version.hpp"

#include "eval/suite/places.hpp"
#include "skill/discovery.hpp"
#include "skill/skill.hpp"
#include "skill/skill_files.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

constexpr size_t short_id_length = 7;

// git in the user's repository, with an index of its own.
class Git {
 public:
  Git(Path folder, const Path& scratch) : folder_(std::move(folder)), index_(scratch / "index") {}

  // What it printed, or nothing if it failed.
  std::optional<std::string> ask(std::initializer_list<std::string> arguments) {
    Launch launch{.arguments = {"git", "-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false",
                                "-c", "core.splitIndex=false", "-c", "core.fsmonitor="},
                  .folder = folder_,
                  // A git hook sets the last two, relative to another folder.
                  .environment = {"GIT_INDEX_FILE=" + index_.native(), "GIT_TERMINAL_PROMPT=0", "GIT_DIR",
                                  "GIT_WORK_TREE"},
                  .streams = Streams::separate};
    launch.arguments.insert(launch.arguments.end(), arguments);
    std::string output;
    complaint_.clear();
    const Outcome outcome = Process(launch).follow(no_deadline(), [&](std::string_view bytes, bool is_error) {
      (is_error ? complaint_ : output) += bytes;
      return true;
    });
    if (outcome.exit_code != 0) return std::nullopt;
    return std::string(trim(output));
  }

  void run(std::initializer_list<std::string> arguments) {
    if (!ask(arguments)) throw Error(ErrorCode::io, "cannot check out the old version: " + complaint());
  }

  std::string complaint() const { return shortened(complaint_, 200); }

 private:
  Path folder_;
  Path index_;
  std::string complaint_;
};

// A skill that is built may import from anywhere in the repository. Any other needs only its own files, and
// those that its links may reach.
Path needed_part(const Path& folder, const Path& top) {
  const Skill skill = load_skill(locate_skill_file(folder / skill_file_name));
  const Path boundary = boundary_of(skill.location);
  const bool is_built = skill.has_entry() || !skill.location.action_source.empty();
  return is_built || !is_within(boundary, top) ? top : boundary;
}

// With a slash at its end, or empty for the top itself.
std::string prefix_of(const Path& folder, const Path& top) {
  return folder == top ? "" : folder.lexically_relative(top).native() + "/";
}

// Packages are not committed, so the old version is built with those that are installed now.
void lend_packages(const Path& skill, const Path& top, const Path& copy) {
  for (Path folder = skill; is_within(folder, top) && folder.has_relative_path();
       folder = folder.parent_path()) {
    const Path link = copy / prefix_of(folder, top) / "node_modules";
    if (is_folder(folder / "node_modules") && !is_taken(link))
      std::filesystem::create_directory_symlink(folder / "node_modules", link);
  }
}

}  // namespace

OldVersion::OldVersion(const Path& skill, const std::string& against, const std::string& label) {
  const Path named =
      base_name(against) == skill_file_name ? real_path(against).parent_path() : real_path(against);
  if (is_skill_folder(named)) {
    folder_ = named;
    label_ = label.empty() ? display(named) : label;
  } else {
    check_out(skill, against);
  }
}

void OldVersion::check_out(const Path& skill, const std::string& revision) {
  const auto unknown = [&](const std::string& reason, std::string hint) {
    return Error(ErrorCode::not_found,
                 formatted("`{}` is no skill's folder, and {}", shortened(revision), reason),
                 std::move(hint));
  };
  const std::string give_a_folder = "give --against the folder of the old version";
  if (!find_program("git")) throw unknown("git is not on PATH", give_a_folder);
  const Path& scratch = scratch_.emplace().path();
  Git finder(skill, scratch);
  const std::optional<std::string> found = finder.ask({"rev-parse", "--show-toplevel"});
  if (!found)
    throw unknown(formatted("git cannot be used in {}: {}", display(skill), finder.complaint()),
                  give_a_folder);

  const Path top = real_path(*found);
  Git git(top, scratch);
  const auto commit =
      git.ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
  if (!commit)
    throw unknown("no commit of this repository", "a shallow clone, as in CI, must fetch it first");
  label_ = commit->starts_with(revision) ? commit->substr(0, short_id_length)
                                         : formatted("{} ({})", revision, commit->substr(0, short_id_length));

  const Path copy = real_path(scratch) / "tree" / top.filename();
  folder_ = real_path(copy / prefix_of(skill, top));
  if (git.ask({"cat-file", "-e", *commit + ":" + prefix_of(skill, top)})) {
    const std::string part = prefix_of(needed_part(skill, top), top);
    git.run({"read-tree", "--prefix=" + part, *commit + ":" + part});
    git.run({"checkout-index", "--all", "--prefix=" + copy.native() + "/"});
  }
  if (!is_skill_folder(folder_)) {
    throw Error(ErrorCode::not_found, formatted("{} has no skill at {}", label_, display(skill)),
                "if it has moved, " + give_a_folder + "; if it is new, try `hone eval run --baseline`");
  }
  lend_packages(skill, top, copy);
}

}  // namespace hone::eval
