#include "improve/order.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::improve {
namespace {

void refuse_what_does_not_apply(const JobOrder& order) {
  if (order.kind == JobKind::run && order.arguments.contains("against"))
    throw Error(ErrorCode::usage, "`against` goes with `holdout: true`",
                "to run the cases on two versions, call skilled_gate");
  for (const char* name : {"cases", "outputDir", "resume"}) {
    if (order.kind == JobKind::holdout && order.arguments.contains(name))
      throw Error(ErrorCode::usage, formatted("`{}` does not go with `holdout`", name),
                  "holdouts run all together, and give only totals");
  }
}

eval::RunOptions options_of(const Project& project, const nlohmann::json& arguments) {
  eval::RunOptions options{.overrides = project.grants(),
                           .include = texts_at(arguments, "cases"),
                           .repeats = std::max<size_t>(count_at(arguments, "repeats"), 1),
                           .budget = {number_at(arguments, "maxCost"), count_at(arguments, "maxTokens")},
                           .resumes = is_true_at(arguments, "resume")};
  options.overrides.engine = text_at(arguments, "engine");
  options.overrides.provider = text_at(arguments, "provider");
  options.overrides.model = text_at(arguments, "model");
  options.overrides.parallelism = count_at(arguments, "parallelism");
  options.overrides.adds_baseline = is_true_at(arguments, "withoutSkill");
  return options;
}

// Not beside the skill, as for `hone eval`, since that is outside a workspace that is the skill.
Path home_of(const Project& project, const nlohmann::json& arguments, const eval::Suite& suite) {
  const std::string chosen = text_at(arguments, "outputDir");
  Path home =
      project.place(chosen.empty() ? Path(".skilled-mcp/runs") / suite.root.filename() : Path(chosen));
  if (home == project.root())
    throw Error(ErrorCode::usage, "`outputDir` is the workspace itself", "name a folder in it");
  return home;
}

void choose_old_version(Work& work, const Project& project, const std::string& against) {
  work.against = against;
  if (const std::optional<Job> job = find_job(project.jobs_folder(), against)) {
    if (!is_folder(job->skill_copy()))
      throw Error(ErrorCode::not_found, formatted("the run {} kept no version of a skill", against),
                  "give the runId of an ordinary run");
    if (const std::string path = text_at(job->order().arguments, "path");
        project.suite(path).root != work.suite.root)
      throw Error(ErrorCode::usage, formatted("the run {} was of another skill, `{}`", against, path));
    work.against = job->skill_copy() / list_folder(job->skill_copy()).at(0).name;
    work.against_label = "the version of run " + against;
  } else if (is_taken(real_path(project.root() / against))) {
    project.skills(against);
    work.against = project.place(against);
  }
}

}  // namespace

Work prepare(const Project& project, const JobOrder& order) {
  refuse_what_does_not_apply(order);
  Work work{.suite = project.suite(text_at(order.arguments, "path")),
            .options = options_of(project, order.arguments)};
  eval::apply_overrides(work.suite, work.options.overrides);
  work.options.home = home_of(project, order.arguments, work.suite);
  eval::select_cases(work.suite, work.options.include, {}, order.kind == JobKind::holdout);
  if (order.arguments.contains("against"))
    choose_old_version(work, project, text_at(order.arguments, "against"));
  return work;
}

std::chrono::seconds time_limit(const JobOrder& order) {
  return std::chrono::seconds(order.arguments.value("timeoutSeconds", 3600));
}

}  // namespace hone::improve
