#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"
#include "eval/verdict/compare.hpp"
#include "eval/verdict/samples.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::eval {
namespace {

// One repeat of several would throw away what the others cost.
void pool_with_its_run(Report& report, std::vector<std::string>& warnings) {
  std::optional<Report> whole = whole_run_of(report);
  if (!whole) return;
  warnings.push_back(formatted("{} is one of {} repeats, so all are compared, from {}", display(report.file),
                               report.plan->repeats, display(whole->file)));
  report = std::move(*whole);
}

// skilled's `--iteration 1` rewrites iteration-1, so scripts written for it name a folder that is now stale.
void warn_of_newer(const Report& report, std::vector<std::string>& warnings) {
  static const Regex numbered(R"(\A(?:iteration|pooled-\d+)-(\d{1,9})\z)");
  const std::string folder = report.file.parent_path().filename();
  const std::optional<Match> match = numbered.find(folder);
  if (!match) return;
  const std::vector<size_t> iterations = iterations_in(report.home());
  if (iterations.empty() || iterations.back() <= std::stoul(std::string(match->groups[0].in(folder)))) return;
  warnings.push_back(
      formatted("there is a newer run than {}: iteration-{}", display(report.file), iterations.back()));
}

}  // namespace

Comparison compare_saved(const Path& before, const Path& after) {
  Report old_report = load_report(before);
  Report new_report = load_report(after);
  std::vector<std::string> warnings;
  const bool is_one_run = old_report.plan && new_report.plan && old_report.plan->id == new_report.plan->id;
  if (!is_one_run) {
    pool_with_its_run(old_report, warnings);
    pool_with_its_run(new_report, warnings);
  }
  if (old_report.file == new_report.file) warnings.push_back("both sides are " + display(new_report.file));
  if (old_report.home() != new_report.home()) warn_of_newer(old_report, warnings);
  warn_of_newer(new_report, warnings);
  Comparison comparison = compare_reports(old_report, new_report);
  comparison.warnings.insert(comparison.warnings.end(), warnings.begin(), warnings.end());
  return comparison;
}

}  // namespace hone::eval
