#include "lint/audit/audit.hpp"

#include "lint/audit/file_check.hpp"
#include "lint/findings.hpp"
#include "lint/suppressions.hpp"
#include "support/parallel.hpp"

namespace hone::lint {

namespace rules {
extern const Rule not_audited;
extern const Rule secret;
}  // namespace rules

namespace {

constexpr size_t largest_audited_file = 64'000'000;

struct Job {
  std::string shown_path;
  SkillFile file;
  std::vector<Diagnostic> diagnostics;
};

RuleFinding failure(const Error& error) {
  return {.rule = &rules::not_audited,
          .finding = {.message = formatted("not audited: {}", error.what()), .hint = "look at it by hand"}};
}

void audit_content(Job& job, std::string_view content, std::vector<RuleFinding> findings) {
  FileCheck check(job.file, content);
  for (const Rule* rule : audit_rules()) {
    try {
      rule->check_file(check);
    } catch (const Error& error) {
      findings.push_back(failure(error));
    }
    for (Finding& finding : check.take_findings())
      findings.push_back({.rule = rule, .finding = std::move(finding)});
  }
  job.diagnostics = to_diagnostics(std::move(findings), job.shown_path, check.text);
  // Any line of such a file may be a credential of a form that hone does not know.
  if (job.file.standing == Standing::secret) {
    for (Diagnostic& diagnostic : job.diagnostics) diagnostic.span.excerpt.clear();
  }
}

void audit_file(Job& job) {
  std::string content;
  std::vector<RuleFinding> findings;
  try {
    if (job.file.status.type == FileType::file) content = read_file(job.file.source, largest_audited_file);
  } catch (const Error& error) {
    findings.push_back(failure(error));
  }
  audit_content(job, content, std::move(findings));
}

std::vector<Job> jobs_for(const SkillLocation& skill) {
  if (skill.is_loose) {
    const SkillFile file{
        .path = std::string(skill_file_name), .source = skill.file, .status = status_of(skill.file)};
    return {{.shown_path = skill.file, .file = file}};
  }
  std::vector<Job> jobs;
  try {
    for (SkillFile& file : list_skill_files(skill, real_path(skill.folder), Litter::list).files) {
      jobs.push_back({.shown_path = formatted("{}/{}", skill.folder, file.path), .file = std::move(file)});
    }
  } catch (const Error& error) {
    jobs.push_back({.diagnostics = to_diagnostics({failure(error)}, skill.file, "")});
  }
  return jobs;
}

}  // namespace

Report audit_skills(std::span<const SkillLocation> skills) {
  // In batches, so that memory does not grow with the number of files while one large skill still uses every
  // core.
  constexpr size_t batch_size = 256;
  Report report{.is_audit = true};
  for (const SkillLocation& skill : skills)
    report.checked.push_back(skill.is_loose ? skill.file : skill.folder);
  std::ranges::sort(report.checked);
  for (size_t first = 0; first < skills.size(); first += batch_size) {
    std::vector<std::vector<Job>> listed(std::min(batch_size, skills.size() - first));
    parallel_for(listed.size(), [&](size_t index) { listed[index] = jobs_for(skills[first + index]); }, 8);
    std::vector<Job> jobs;
    for (std::vector<Job>& some : listed) std::ranges::move(some, std::back_inserter(jobs));
    parallel_for(
        jobs.size(),
        [&](size_t index) {
          if (jobs[index].diagnostics.empty()) audit_file(jobs[index]);
        },
        8);
    for (Job& job : jobs) std::ranges::move(job.diagnostics, std::back_inserter(report.findings));
  }
  return report;
}

std::vector<Diagnostic> audit_tree(std::string_view folder, const Tree& tree) {
  std::vector<Diagnostic> findings;
  for (const TreeFile& file : tree) {
    const bool is_secret = std::ranges::any_of(split(file.path, "/"), is_secret_name);
    Job job{
        .shown_path = formatted("{}/{}", folder, file.path),
        .file = {
            .path = file.path,
            .standing = is_secret ? Standing::secret : Standing::member,
            .status = {.type = FileType::file, .executable = file.executable, .size = file.content.size()}}};
    audit_content(job, file.content, {});
    std::ranges::move(job.diagnostics, std::back_inserter(findings));
  }
  return findings;
}

std::vector<Diagnostic> secrets_to_refuse(const std::string& path, std::string_view content) {
  const SkillFile file{.path = path};
  FileCheck check(file, content);
  rules::secret.check_file(check);
  std::vector<Finding> found = check.take_findings();
  if (found.empty()) return {};
  const Suppressions suppressions(content);
  std::vector<RuleFinding> findings;
  for (Finding& finding : found) {
    if (suppressions.covers(rules::secret.id, finding.range.begin)) continue;
    finding.hint += "; if it is not a real one, mark its line with the comment `hone-ignore secret`";
    findings.push_back({.rule = &rules::secret, .finding = std::move(finding)});
  }
  return to_diagnostics(std::move(findings), path, content);
}

}  // namespace hone::lint
