#include "eval/run/home.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <charconv>
#include <random>

#include "eval/report/report_file.hpp"
#include "eval/trial/store.hpp"
#include "skill/skill_files.hpp"
#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

constexpr const char* plan_name = "run.json";

}  // namespace

Path default_home(const Suite& suite) {
  return suite.root.native() + "-workspace";
}

std::vector<size_t> iterations_in(const Path& home, std::string_view prefix) {
  std::vector<size_t> numbers;
  if (!is_folder(home)) return numbers;
  for (const FolderEntry& entry : list_folder(home)) {
    const std::string_view digits =
        std::string_view(entry.name).substr(std::min(prefix.size(), entry.name.size()));
    uint32_t number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    if (number > 0 && entry.name == formatted("{}{}", prefix, number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

bool create_report_folder(const Path& folder) {
  create_folders(folder.parent_path());
  if (mkdir(folder.c_str(), 0777) != 0) {
    if (errno == EEXIST) return false;
    throw io_error("create the folder", folder.native(), errno);
  }
  create_file(folder / ".gitignore", "*\n");
  create_file(folder / reports_mark, "");
  return true;
}

void claim_iterations(const Path& home, RunPlan& plan) {
  create_report_folder(home);
  const FolderLock lock(home, FolderLock::Kind::exclusive);
  const std::vector<size_t> taken = iterations_in(home);
  plan.id = new_id();
  plan.first_iteration = taken.empty() ? 1 : taken.back() + 1;
  plan.started = std::time(nullptr);
  const std::string text = indented_text(plan_json(plan));
  for (size_t repeat = 1; repeat <= plan.repeats; ++repeat) {
    create_report_folder(home / plan.iteration_folder(repeat));
    save_file(home / plan.iteration_folder(repeat) / plan_name, text);
  }
}

std::optional<RunPlan> plan_of(const Path& iteration) {
  if (!is_file(iteration / plan_name)) return std::nullopt;
  const nlohmann::json document = read_json_file(iteration / plan_name);
  check_format(document, iteration / plan_name);
  return parse_plan(document);
}

std::vector<Trial> saved_trials(const Path& home, const RunPlan& plan) {
  std::vector<Trial> trials;
  for (size_t repeat = 1; repeat <= plan.repeats; ++repeat) {
    for (const std::string& case_id : plan.cases) {
      for (const std::string& arm : plan.arms) {
        if (auto trial = load_trial(home, plan.trial_folder(case_id, arm, repeat)))
          trials.push_back(std::move(*trial));
      }
    }
  }
  return trials;
}

std::string new_id() {
  thread_local std::random_device source;
  return formatted("{:08x}{:08x}", source(), source());
}

}  // namespace hone::eval
