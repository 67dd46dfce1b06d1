#include "eval/report/formats.hpp"

#include "eval/report/benchmark.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"
#include "eval/trial/store.hpp"

namespace hone::eval {
namespace {

struct Format {
  const char* file;
  std::string (*render)(const Report&);
};

constexpr Format all_formats[] = {{"report.json", result_text},
                                  {"report.xml", junit_report},
                                  {"report.html", html_report},
                                  {"report.md", markdown_report}};

const Format& format_named(std::string_view name) {
  return all_formats[std::ranges::find(format_names, name) - std::begin(format_names)];
}

void write_folder(Report& report, const Path& folder, std::vector<std::string> formats) {
  report.file = folder / result_name;
  // One from before the run was resumed would tell another story.
  for (const std::string_view name : format_names) {
    if (!is_one_of(name, formats) && is_file(format_file(folder, name))) formats.emplace_back(name);
  }
  const std::string result = result_text(report);
  if (std::erase(formats, "json") > 0) save_file(folder / format_named("json").file, result);
  save_file(report.file, result);
  save_file(folder / "benchmark.json", benchmark_text(report));
  save_file(folder / "benchmark.md", benchmark_markdown(report));
  write_formats(report, folder, formats);
}

void write_iteration(Report& report, const Path& folder, std::span<const std::string> formats) {
  for (size_t number = 1; const CaseTrials& trials : by_case(report)) {
    const Path file = folder / trials.id / "eval_metadata.json";
    if (!trials.trials.empty() && !is_taken(file)) create_file(file, metadata_text(trials, number));
    ++number;
  }
  write_folder(report, folder, {formats.begin(), formats.end()});
}

}  // namespace

Path format_file(const Path& folder, std::string_view format) {
  return folder / format_named(format).file;
}

std::vector<Path> write_formats(const Report& report, const Path& folder,
                                std::span<const std::string> formats) {
  std::vector<Path> files;
  for (const std::string& name : formats)
    save_file(files.emplace_back(format_file(folder, name)), format_named(name).render(report));
  return files;
}

void write_run_reports(Report& report, const Path& home, std::span<const std::string> formats) {
  const RunPlan plan = *report.plan;
  if (plan.repeats == 1) return write_iteration(report, home / plan.iteration_folder(1), formats);
  std::vector<Trial> trials = std::exchange(report.trials, {});
  auto next = trials.begin();
  for (size_t repeat = 1; repeat <= plan.repeats; ++repeat) {
    Report part = report;
    part.repeat = repeat;
    for (; next != trials.end() && next->repeat == repeat; ++next) part.trials.push_back(*next);
    write_iteration(part, home / plan.iteration_folder(repeat), formats);
  }
  report.trials = std::move(trials);
  create_report_folder(home / plan.report_folder());
  write_folder(report, home / plan.report_folder(), {formats.begin(), formats.end()});
}

}  // namespace hone::eval
