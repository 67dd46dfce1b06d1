#include "author/develop.hpp"

#include <map>

#include "author/destination.hpp"
#include "author/node.hpp"
#include "author/source_watch.hpp"
#include "skill/selection.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/replace.hpp"

namespace hone {
namespace {

constexpr std::chrono::seconds time_to_stop(3);

std::string summary_of(const BuildResult& result) {
  std::string summary = result.error ? result.error->what() : "";
  for (const Diagnostic& diagnostic : result.diagnostics) {
    summary += formatted("{}:{}:{}\n", diagnostic.path, diagnostic.span.line, diagnostic.message);
  }
  return summary;
}

// The script that --run started for one skill.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { stop(); }

  void run_if_changed(const Path& script, const DevelopOptions& options) {
    if (!options.run_arguments || !is_file(script)) return;
    if (const std::string hash = quick_hash(read_file(script)); std::exchange(hash_, hash) == hash) return;
    stop();
    process_.emplace(Launch{
        .arguments = {"/bin/sh", "-c", R"(exec "$0" --enable-source-maps "$1" )" + *options.run_arguments,
                      find_node(), script},
        .streams = options.keep_stdout_clean ? Streams::to_stderr : Streams::inherit});
  }

 private:
  void stop() {
    if (process_) process_->stop(time_to_stop);
  }

  std::optional<Process> process_;
  std::string hash_;
};

struct Watched {
  SkillLocation location;
  uint64_t inode = 0;  // Of its folder, by which it is known after a move.
  Folders folders;
  bool is_stale = true;
  std::optional<std::string> last_summary;
  bool has_failed = false;
  std::vector<Path> outputs;
  Runner runner;
};

class Session {
 public:
  Session(const DevelopOptions& options, const DevelopEvents& events)
      : options_(options), events_(events), builder_(options.build) {}

  [[noreturn]] void run() {
    if (options_.run_arguments) find_node();
    select();
    sync(Obstacle::stops_all);
    events_.watching(skills_.size());
    while (true) {
      const Changes changes = watch_.wait();
      try {
        notice(changes);
        sync(Obstacle::stops_one);
      } catch (const Error& error) {
        events_.failed(error);
      }
    }
  }

 private:
  void select() {
    needs_selecting_ = true;
    Folders places;
    for (const Path& place : searched_places(options_.operands, current_folder(), Search::actions)) {
      places.insert(place.parent_path());
      add_folder_tree(places, place);
    }
    watch_.watch(places);
    std::set<std::string> present;
    for (SkillLocation& location : select_sources(options_.operands, options_.build.outs)) {
      // Lone files share their folder.
      const std::string& home = location.is_loose ? location.file : location.folder;
      present.insert(home);
      Watched& skill = skills_[home];
      skill.inode = status_of(home).inode;
      skill.location = std::move(location);
      skill.is_stale = true;
    }
    forget_all_but(present);
    needs_selecting_ = false;
  }

  // A skill that moved takes its outputs along. The copy of one that has gone stays, as it may come back.
  void forget_all_but(const std::set<std::string>& present) {
    for (auto gone = skills_.begin(); gone != skills_.end();) {
      if (present.contains(gone->first)) {
        ++gone;
        continue;
      }
      for (auto& [folder, skill] : skills_) {
        if (skill.inode == gone->second.inode && skill.outputs.empty()) skill.outputs = gone->second.outputs;
      }
      gone = skills_.erase(gone);
    }
  }

  // A change inside a skill or in the shared code affects those that use it; any other may add or remove
  // skills.
  void notice(const Changes& changes) {
    bool is_structural = changes.overflowed || needs_selecting_;
    for (const Path& path : changes.paths) {
      const std::string_view folder = parent_of(path.native());
      bool is_claimed = false;
      for (auto& [source, skill] : skills_) {
        if (!skill.folders.contains(folder)) continue;
        skill.is_stale = true;
        is_claimed = is_claimed || !skill.location.is_loose;
        const Workspace* workspace = skill.location.workspace();
        if (workspace != nullptr && folder == workspace->root.native()) is_structural = true;
      }
      if (!is_claimed || path.filename() == skill_kits_settings_name || skills_.contains(path))
        is_structural = true;
    }
    if (is_structural) select();
  }

  // A folder that is first seen during a build may have changed before it was watched, so that skill goes
  // again.
  void sync(Obstacle obstacle) {
    for (std::vector<Watched*> stale = take_stale(); !stale.empty(); stale = take_stale()) {
      std::vector<SkillLocation> locations;
      for (Watched* skill : stale) {
        skill->folders.merge(folders_around(skill->location));
        watch_.watch(skill->folders);
        locations.push_back(skill->location);
      }
      std::vector<BuildResult> results = builder_.build(locations, obstacle);
      std::vector<BuildResult> news;
      for (size_t index = 0; index < stale.size(); ++index) {
        if (record(*stale[index], results[index])) news.push_back(results[index]);
      }
      if (!news.empty()) events_.built(news);
      for (Watched* skill : stale) {
        if (!skill->has_failed) skill->runner.run_if_changed(skill->outputs[0] / entry_bundle, options_);
      }
    }
  }

  std::vector<Watched*> take_stale() {
    std::vector<Watched*> stale;
    for (auto& [source, skill] : skills_) {
      if (std::exchange(skill.is_stale, false)) stale.push_back(&skill);
    }
    return stale;
  }

  // True if the user should hear of it.
  bool record(Watched& skill, BuildResult& result) {
    for (const Diagnostic& diagnostic : result.diagnostics) result.sources.push_back(diagnostic.path);
    skill.folders.merge(folders_of(result.sources));
    skill.is_stale = watch_.watch(skill.folders);

    const bool had_failed = std::exchange(skill.has_failed, result.status == BuildResult::Status::failed);
    if (!skill.has_failed) {
      // After a change of name, an agent would otherwise load both.
      for (const Path& old : std::exchange(skill.outputs, result.folders)) {
        if (std::ranges::count(result.folders, old) == 0 && remove_output(old, result.foreign))
          events_.removed(old);
      }
    }
    const std::string summary = summary_of(result);
    const bool has_same_findings = std::exchange(skill.last_summary, summary) == summary;
    if (has_same_findings && !skill.has_failed) result.diagnostics.clear();
    return !has_same_findings || had_failed != skill.has_failed ||
           result.status == BuildResult::Status::built;
  }

  const DevelopOptions& options_;
  const DevelopEvents& events_;
  Builder builder_;
  SourceWatch watch_;
  std::map<std::string, Watched> skills_;
  bool needs_selecting_ = false;  // The last attempt failed.
};

}  // namespace

void develop(const DevelopOptions& options, const DevelopEvents& events) {
  Session(options, events).run();
}

}  // namespace hone
