#include "author/build.hpp"

#include <future>
#include <map>

#include "author/build_job.hpp"
#include "author/typecheck.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

#include "support/zip.hpp"

namespace hone {
namespace {

using Jobs = std::vector<std::unique_ptr<BuildJob>>;

// By source. The page of an action skill is made from its manifest, which takes running it in a worker.
std::map<std::string, action::Load> load_actions(std::span<const SkillLocation> skills) {
  std::vector<SkillLocation> locations;
  std::ranges::copy_if(skills, std::back_inserter(locations),
                       [](const SkillLocation& skill) { return !skill.action_source.empty(); });
  std::map<std::string, action::Load> by_source;
  for (action::Load& load : action::load_skills(locations))
    by_source.emplace(locations[by_source.size()].action_source, std::move(load));
  return by_source;
}

Jobs prepare_jobs(std::span<const SkillLocation> skills, const BuildOptions& options) {
  std::vector<const Host*> targets;
  if (options.target != nullptr && !options.target->host.empty())
    targets.push_back(&find_host(options.target->host));
  lint::Linter linter({.targets = targets});
  lint::Linter essential_linter({.targets = targets, .essential_only = true});

  const int64_t started = platform::file_clock();
  const std::map<std::string, action::Load> actions = load_actions(skills);
  Jobs jobs(skills.size());
  const auto prepare = [&](size_t index) {
    jobs[index] = std::make_unique<BuildJob>(skills[index], options, started);
    const auto loaded = actions.find(skills[index].action_source);
    jobs[index]->prepare(linter, essential_linter, loaded == actions.end() ? nullptr : &loaded->second);
  };
  parallel_for(skills.size(), prepare, 4);
  if (!jobs.empty()) jobs[0]->add(linter.take_warnings());
  return jobs;
}

void refuse_shared_outputs(Jobs& jobs) {
  std::map<std::string, const BuildJob*> writers;
  for (const auto& job : jobs) {
    const BuildResult& result = job->result();
    if (job->has_failed()) continue;
    const auto [first, is_new] =
        writers.try_emplace(result.folders.empty() ? result.archives[0] : result.folders[0], job.get());
    if (is_new) continue;
    job->add({{{.rule = "name-duplicate",
                .path = job->skill().location.file,
                .message = formatted("{} is also named `{}`, and both would be written to {}",
                                     display_path(first->second->result().source), result.name,
                                     display_path(first->first)),
                .hint = "rename one of them"}}});
  }
}

void check_types(Jobs& jobs) {
  std::vector<BuildJob*> typed;
  std::vector<SkillLocation> skills;
  for (const auto& job : jobs) {
    if (job->has_failed() || !job->skill().has_entry()) continue;
    typed.push_back(job.get());
    skills.push_back(job->skill().location);
  }
  const std::vector<std::vector<Diagnostic>> errors = typecheck(skills);
  for (size_t index = 0; index < typed.size(); ++index) typed[index]->add(errors[index]);
}

void bundle_jobs(Jobs& jobs, Bundler& bundler, const BuildOptions& options) {
  std::vector<BuildJob*> bundled;
  std::vector<BundleEntry> entries;
  for (const auto& job : jobs) {
    if (auto entry = job->entry_to_bundle()) {
      bundled.push_back(job.get());
      entries.push_back(std::move(*entry));
    }
  }
  if (entries.empty()) return;
  // A failure here comes again when the zip is made.
  const std::future<void> meanwhile = std::async(std::launch::async, [&] {
    if (!options.archive_extension.empty()) prepare_zip();
  });
  std::vector<Bundle> bundles = bundler.bundle(entries, options.bundle);
  meanwhile.wait();
  for (size_t index = 0; index < bundled.size(); ++index)
    bundled[index]->take_bundle(std::move(bundles[index]));
}

}  // namespace

std::vector<BuildResult> Builder::build(std::span<const SkillLocation> skills, Obstacle obstacle) {
  Jobs jobs = prepare_jobs(skills, options_);
  for (const auto& job : jobs) {
    if (obstacle == Obstacle::stops_all && job->result().error) throw Error(*job->result().error);
  }
  refuse_shared_outputs(jobs);
  if (options_.typecheck) check_types(jobs);
  bundle_jobs(jobs, bundler_, options_);

  std::vector<BuildJob*> pending;
  for (const auto& job : jobs) {
    if (job->needs_publishing()) pending.push_back(job.get());
  }
  parallel_for(pending.size(), [&](size_t index) { pending[index]->publish(); });

  std::vector<BuildResult> results;
  for (const auto& job : jobs) results.push_back(job->take_result());
  return results;
}

}  // namespace hone
