#include "author/test_run.hpp"

#include <mutex>

#include "author/node.hpp"
#include "author/test_plan.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"

namespace hone {
namespace {

constexpr std::chrono::seconds time_to_start(30);
constexpr std::chrono::milliseconds check_interval(100);
constexpr int checks_until_slow = 100;

// Ends a run whose code has changed.
struct Superseded {};

TestFileResult failure_to_compile(const Path& path, const Bundle& bundle) {
  return {.path = path,
          .cases = {{.name = "compiles", .status = TestCase::Status::failed}},
          .diagnostics = bundle.diagnostics};
}

class Session {
 public:
  // `is_superseded` is asked now and then while a test file runs.
  Session(const TestPlan& plan, Bundler& bundler, const TestEvents& events,
          std::function<bool()> is_superseded)
      : plan_(plan), events_(events), is_superseded_(std::move(is_superseded)) {
    std::vector<BundleEntry> entries;
    for (const PlannedTest& test : plan.tests) entries.push_back(test.entry);
    tests_ = bundler.bundle(entries, {.source_map = true, .is_test = true});
    skills_ = bundler.bundle(plan.skills, {.source_map = true});
    for (size_t index = 0; index < skills_.size(); ++index) {
      create_folders(skill_script(index).parent_path());
      if (!skills_[index].failed()) create_file(skill_script(index), skills_[index].code);
      link_resources(index);
    }
    create_file(scratch_.path() / "reporter.mjs", embedded_file("sdk/reporter.js"));
    create_file(scratch_.path() / "smoke.mjs", embedded_file("sdk/smoke.js"));
  }

  TestRun run() {
    TestRun run{.test_files = tests_.size(),
                .files = std::vector<TestFileResult>(tests_.size() + skills_.size())};

    parallel_for(run.files.size(), [&](size_t index) {
      run.files[index] =
          index < tests_.size() ? run_test_file(index) : check_skill_starts(index - tests_.size());
      const std::scoped_lock lock(mutex_);
      if (!run.files[index].cases.empty()) events_.file_finished(run.files[index]);
    });
    std::erase_if(run.files, [](const TestFileResult& file) { return file.cases.empty(); });
    return run;
  }

  Folders input_folders() const {
    Folders folders;
    for (const auto* bundles : {&tests_, &skills_}) {
      for (const Bundle& bundle : *bundles)
        folders.merge(folders_of(bundle.failed() ? bundle.influences : bundle.inputs));
    }
    return folders;
  }

 private:
  Path skill_folder(size_t index) const {
    const Path folder = plan_.skills[index].source.parent_path();
    return plan_.skills[index].kind == EntryKind::script ? folder.parent_path() : folder;
  }
  Path skill_script(size_t index) const {
    return scratch_.path() / formatted("skill-{}", index) / entry_bundle;
  }

  // A script finds its assets and its neighbours by relative paths, as it will once it is built.
  void link_resources(size_t index) const {
    const Path staged = skill_script(index).parent_path().parent_path();
    for (const Path& part : {Path(), Path(parent_of(entry_bundle))}) {
      if (!is_folder(skill_folder(index) / part)) continue;
      for (const FolderEntry& entry : list_folder(skill_folder(index) / part)) {
        if (entry.name == "node_modules" || entry.name == "src" || is_taken(staged / part / entry.name))
          continue;
        std::filesystem::create_symlink(skill_folder(index) / part / entry.name, staged / part / entry.name);
      }
    }
  }

  Outcome run_to_end(const Launch& launch, const Path& source) {
    Process process(launch);
    for (int checks = 1; !process.ends_within(check_interval); ++checks) {
      const std::scoped_lock lock(mutex_);
      if (is_superseded_()) throw Superseded();
      if (checks == checks_until_slow) events_.file_is_slow(source);
    }
    return process.wait();
  }

  TestFileResult run_test_file(size_t index) {
    const PlannedTest& test = plan_.tests[index];
    if (tests_[index].failed()) return failure_to_compile(test.entry.source, tests_[index]);
    const Path script = scratch_.path() / formatted("test-{}.mjs", index);
    const Path events = scratch_.path() / formatted("test-{}.jsonl", index);
    create_file(script, tests_[index].code);
    create_file(events, "");
    // node:test looks for snapshots beside the script that it runs.
    std::filesystem::create_symlink(test.entry.source.native() + ".snapshot", script.native() + ".snapshot");
    // With NODE_TEST_CONTEXT, which a test that runs hone passes on, Node would ignore the reporter.
    const std::string reporter = "file://" + percent_encode((scratch_.path() / "reporter.mjs").native());
    const std::string bundle = test.skill ? "=" + skill_script(*test.skill).native() : "";
    Outcome outcome =
        run_to_end({.arguments = {find_node(), "--enable-source-maps", "--test-reporter=" + reporter, script},
                    .folder = test.entry.root,
                    .environment = {"NODE_TEST_CONTEXT", "HONE_TEST_EVENTS=" + events.native(),
                                    "HONE_SKILL_BUNDLE" + bundle}},
                   test.entry.source);
    return {.path = test.entry.source,
            .cases = read_test_cases(read_file(events), outcome, "the file as a whole"),
            .diagnostics = tests_[index].diagnostics,
            .output = std::move(outcome.output)};
  }

  // Only actions, or a script on the SDK's router, are sure to do nothing but print when it is given --help.
  TestFileResult check_skill_starts(size_t index) const {
    const BundleEntry& entry = plan_.skills[index];
    if (skills_[index].failed()) return failure_to_compile(entry.source, skills_[index]);
    if (entry.kind == EntryKind::script && !contains(skills_[index].code, "function createRouter("))
      return {};
    const Outcome outcome =
        Process({.arguments = {find_node(), scratch_.path() / "smoke.mjs", skill_script(index)},
                 .folder = entry.root})
            .wait(time_to_start);
    TestFileResult result{.path = entry.source,
                          .cases = read_test_cases("", outcome, "the built bundle starts")};
    if (result.count(TestCase::Status::failed) > 0) result.output = outcome.output;
    return result;
  }

  const TestPlan& plan_;
  const TestEvents& events_;
  std::function<bool()> is_superseded_;
  std::mutex mutex_;  // Around calls of those two.
  TemporaryFolder scratch_;
  std::vector<Bundle> tests_;
  std::vector<Bundle> skills_;
};

// Files that the tests themselves write must not start them again, so during a run only code counts.
bool changed_code(const Changes& changes) {
  return std::ranges::any_of(changes.paths,
                             [](const Path& path) { return extension_of(path.native()) == ".ts"; });
}

}  // namespace

size_t TestRun::count(TestCase::Status status) const {
  size_t total = 0;
  for (const TestFileResult& file : files) total += file.count(status);
  return total;
}

TestRun run_tests(std::span<const std::string> operands, const TestEvents& events) {
  Bundler bundler;
  const TestPlan plan = plan_tests(operands);
  TestRun run = Session(plan, bundler, events, [] { return false; }).run();
  events.run_finished(run);
  return run;
}

void watch_tests(std::span<const std::string> operands, const TestEvents& events) {
  Bundler bundler;
  SourceWatch watch;
  for (bool is_first = true;; is_first = false) {
    try {
      const TestPlan plan = plan_tests(operands);
      watch.watch(plan.folders);
      bool has_changed = false;
      const auto is_superseded = [&] { return has_changed = has_changed || changed_code(watch.pending()); };
      Session session(plan, bundler, events, is_superseded);
      watch.watch(session.input_folders());
      const TestRun run = session.run();
      if (is_superseded()) continue;
      events.run_finished(run);
    } catch (const Superseded&) {
      continue;
    } catch (const Error& error) {
      if (is_first) throw;
      events.failed(error);
    }
    watch.wait();
  }
}

}  // namespace hone
