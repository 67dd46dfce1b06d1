#include "eval/report/formats.hpp"
#include "eval/verdict/pooled.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/template.hpp"

namespace hone::eval {
namespace {

// GitHub takes no comment over 65,536 characters.
constexpr size_t most_faults = 30;
constexpr size_t most_cases = 150;

std::string result_in_words(std::span<const Trial* const> trials) {
  constexpr std::string_view marks[] = {"✅ pass", "❌ fail", "⚠️ error", "skipped"};
  if (trials.size() <= 1)
    return std::string(trials.empty() ? "not run" : marks[static_cast<size_t>(trials[0]->status)]);
  Tally tally;
  for (const Trial* trial : trials) tally.add(*trial);
  const char* mark = tally.failed > 0 ? "❌" : "⚠️";
  return formatted("{} {} of {}{}", tally.passed == tally.total() ? "✅" : mark, tally.passed,
                   tally.passed + tally.failed,
                   tally.errors > 0 ? ", " + counted(tally.errors, "error") : "");
}

nlohmann::json arm_row(const Report& report, const std::string& arm) {
  const Tally tally = tally_of(report, arm);
  return {{"name", replace_all(arm, "_", " ")},
          {"passed", tally.passed},
          {"failed", tally.failed},
          {"errors", tally.errors},
          {"tokens", tally.spent.is_known ? with_separators(tally.spent.usage.total()) : "-"},
          {"cost", tally.spent.cost ? cost_in_words(*tally.spent.cost) : "-"},
          {"time", time_in_words(tally.milliseconds)}};
}

void add_cases(const Report& report, nlohmann::json& values) {
  const std::vector<std::string> arms = report.arms();
  const std::vector<CaseTrials> cases = by_case(report);
  size_t faults = 0;
  for (const CaseTrials& of_case : cases) {
    const std::string id = shortened(of_case.id, 60);
    const std::vector<const Trial*> own = of_case.in_arm(with_skill);
    const auto worst = std::ranges::find_if(own, [](const Trial* trial) { return !trial->faults().empty(); });
    const bool matters = !report.verdict || is_one_of(of_case.id, report.verdict->cases);
    if (matters && worst != own.end() && ++faults <= most_faults)
      values["faults"].push_back({{"id", id},
                                  {"result", result_in_words(own)},
                                  {"why", shortened(join((*worst)->faults(), "; "), 300)}});
    if (values["cases"].size() == most_cases) continue;
    nlohmann::json& row = values["cases"].emplace_back(nlohmann::json{{"id", id}});
    for (const std::string& arm : arms) row["results"].push_back(result_in_words(of_case.in_arm(arm)));
  }
  values["more_faults"] = faults - values["faults"].size();
  values["more_cases"] = cases.size() - values["cases"].size();
}

void add_statistics(const Report& report, nlohmann::json& values) {
  const Pooled pooled = pool(report);
  values["statistics"] = pooled_lines(pooled);
  values["plot"] = pooled.lift ? lift_plot(*pooled.lift) : "";
}

void head_with(const Verdict& verdict, nlohmann::json& values) {
  constexpr std::string_view marks[] = {"✅", "❌", "⚠️"};
  values["mark"] = marks[static_cast<size_t>(verdict.kind)];
  values["headline"] = markdown_escaped(verdict.message);
  if (!verdict.hint.empty()) values["notes"].insert(values["notes"].begin(), verdict.hint);
}

}  // namespace

std::string markdown_report(const Report& report) {
  const Tally own = tally_of(report, with_skill);
  const bool is_whole = own.errors == 0 && report.missing() == 0;
  const char* mark = is_whole ? "✅" : "⚠️";
  std::vector<std::string> notes = report.notes;
  if (report.missing() > 0)
    notes.insert(notes.begin(),
                 formatted("Not run: {}, as {}", counted(report.missing(), "trial"), report.stop_reason));
  std::vector<std::string> setup = {std::string(trim(report.engine + " " + report.engine_version)),
                                    report.model, report.start_time};
  std::erase(setup, "");
  const nlohmann::json none = nlohmann::json::array();
  nlohmann::json values = {{"mark", own.failed > 0 ? "❌" : mark},
                           {"skill", report.skill_name},
                           {"headline", formatted("{} of {} passed", own.passed, own.total())},
                           {"setup", join(setup, " · ")},
                           {"notes", notes},
                           {"arms", none},
                           {"faults", none},
                           {"cases", none}};
  for (const std::string& arm : report.arms()) values["arms"].push_back(arm_row(report, arm));
  add_cases(report, values);
  add_statistics(report, values);
  if (report.verdict) head_with(*report.verdict, values);
  values["is_uneven"] = report.verdict && report.arms().size() > 1;
  return render_template("templates/eval/report.md", values);
}

}  // namespace hone::eval
