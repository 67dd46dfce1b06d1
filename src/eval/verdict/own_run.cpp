#include "eval/verdict/own_run.hpp"

#include "eval/report/formats.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"
#include "eval/trial/store.hpp"
#include "support/format.hpp"

namespace hone::eval {

OwnFolder::OwnFolder(const Suite& suite, const RunOptions& options, std::string kind)
    : kind_(std::move(kind)), formats_(options.formats.empty() ? suite.formats : options.formats) {
  const Path home = home_of(suite, options);
  create_report_folder(home);
  const std::vector<size_t> taken = iterations_in(home, kind_ + "-");
  size_t number = taken.empty() ? 0 : taken.back();
  while (folder_.empty() || !create_report_folder(folder_))
    folder_ = home / formatted("{}-{}", kind_, ++number);
}

Task OwnFolder::task(const Case& subject, const Arm& arm, size_t repeat) const {
  return {.subject = &subject,
          .arm = &arm,
          .repeat = repeat,
          .folder = formatted("{}/{}/{}/run-{}", folder_.filename().native(), subject.id, arm.name, repeat)};
}

void OwnFolder::save(Report& report) const {
  report.file = folder_ / result_name;
  save_file(report.file, result_text(report));
  write_formats(report, folder_, formats_);
}

void OwnFolder::save_summary(const Json& summary) const {
  save_file(folder_ / (kind_ + ".json"), indented_text(summary));
}

OwnRun::OwnRun(const Suite& suite, const RunOptions& options, std::span<const Case* const> cases,
               const Observer& observer)
    : laboratory_(suite, options.overrides, home_of(suite, options)),
      scheduler_(laboratory_, options.budget, observer),
      report_(blank_report(laboratory_, {.started = std::time(nullptr)})) {
  report_.plan.reset();
  for (const Case* subject : cases) laboratory_.prepare(*subject);
  laboratory_.check_engine();
}

std::span<const Trial> OwnRun::perform(std::span<const Task> tasks) {
  const size_t earlier = report_.trials.size();
  std::ranges::move(scheduler_.perform(tasks), std::back_inserter(report_.trials));
  return trials().subspan(earlier);
}

Report OwnRun::finish(Verdict verdict) && {
  report_.verdict = std::move(verdict);
  close_report(report_);
  return std::move(report_);
}

}  // namespace hone::eval
