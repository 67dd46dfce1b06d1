#include "improve/checks.hpp"

#include "eval/holdout/holdout.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/outcome.hpp"
#include "eval/validation.hpp"
#include "improve/order.hpp"
#include "improve/page.hpp"
#include "improve/results.hpp"
#include "lint/lint_run.hpp"
#include "support/json_fields.hpp"

namespace hone::improve {
namespace {

constexpr size_t most_listed_ids = 200;

// Errors first. None has an excerpt of its line, which could be a holdout's.
void add_findings(Json& document, std::vector<Diagnostic> findings, const Project& project,
                  const nlohmann::json& arguments) {
  std::ranges::stable_sort(findings, std::greater(), &Diagnostic::level);
  document["valid"] = !has_errors(findings);
  document["errors"] = count_level(findings, Level::error);
  document["warnings"] = count_level(findings, Level::warn);
  add_page(document, "findings", findings.size(), arguments, [&](size_t index) {
    const Diagnostic& finding = findings[index];
    Json entry = {{"level", level_name(finding.level)},
                  {"path", project.relative(finding.path)},
                  {"line", finding.span.line},
                  {"message", finding.message},
                  {"hint", finding.hint}};
    if (!finding.rule.empty()) entry["rule"] = finding.rule;
    return entry;
  });
}

void add_case_ids(Json& document, std::span<const eval::Case* const> cases) {
  document["caseCount"] = cases.size();
  Json& ids = document["cases"] = Json::array();
  for (const eval::Case* subject : cases.first(std::min(cases.size(), most_listed_ids)))
    ids.push_back(subject->id);
}

// A runId, a report's file, or a folder that holds one.
Path report_named(const Project& project, const std::string& name) {
  if (const std::optional<Job> job = find_job(project.jobs_folder(), name))
    return report_of_job(*job, project);
  const Path place = project.existing(name);
  return is_folder(place) ? project.existing(path_in(name, eval::result_name)) : place;
}

}  // namespace

Json validate_skill(const Project& project, const nlohmann::json& arguments) {
  const std::string path = text_at(arguments, "path");
  project.skills(path);
  eval::Validation validation = eval::validate_skill(project.existing(path));

  Json document = {{"path", project.relative(validation.subject)}};
  add_findings(document, std::move(validation.findings), project, arguments);
  return document;
}

Json lint_skills(const Project& project, const nlohmann::json& arguments) {
  lint::Report report = lint::lint_skills(project.skills(text_at(arguments, "path")), {});
  Json document = {{"skills", report.checked.size()}};
  add_findings(document, std::move(report.findings), project, arguments);
  return document;
}

Json validate_suite(const Project& project, const nlohmann::json& arguments) {
  const eval::Suite suite = project.suite(text_at(arguments, "path"));
  Json document = {{"path", project.relative(suite.file)},
                   {"engine", suite.engine.name},
                   {"holdouts", suite.holdouts.size()}};
  std::vector<const eval::Case*> cases;
  for (const eval::Case& subject : suite.cases) cases.push_back(&subject);
  add_case_ids(document, cases);
  add_findings(document, eval::validate_loaded(suite).findings, project, arguments);
  return document;
}

Json dry_run(const Project& project, const JobOrder& order) {
  const Work work = prepare(project, order);
  Json document = {{"dryRun", true}, {"engine", work.suite.engine.name}};
  if (order.kind == JobKind::holdout) {
    document.update(eval::standing_json(eval::inspect_holdouts(work.suite)));
    return document;
  }
  const eval::Estimate estimate = eval::estimate_run(work.suite, work.options);
  add_case_ids(document, estimate.cases);
  document.update(eval::estimate_json(estimate));
  return document;
}

Json compare_runs(const Project& project, const nlohmann::json& arguments) {
  const Path before = report_named(project, text_at(arguments, "before"));
  const Path after = report_named(project, text_at(arguments, "after"));
  return comparison_page(eval::compare_saved(before, after), project, arguments);
}

}  // namespace hone::improve
