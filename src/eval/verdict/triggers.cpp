#include "eval/verdict/triggers.hpp"

#include <numeric>

#include "eval/verdict/own_run.hpp"
#include "skill/selection.hpp"
#include "skill/skill.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

using enum Verdict::Kind;

Case case_of(const TriggerQuery& query, size_t number, const Path& file) {
  Case subject = plain_case();
  subject.id = formatted("query-{}", number);
  subject.title = shortened(query.text);
  subject.file = file;
  subject.turns = {{.content = query.text}};
  subject.gates = {
      {.kind = Check::Kind::skill_activated, .name = "skill_activated", .is_wanted = query.should_trigger}};
  return subject;
}

// Beside the skill under test. A custom engine has no folder of skills, so the suite must have named one.
std::string target_of_rival(const Suite& suite, const std::string& name) {
  const std::string_view folder = parent_of(tested_skill(suite).target);
  if (!folder.empty()) return path_in(folder, name);
  if (!suite.engine.custom) return "";
  throw Error(ErrorCode::usage, "a custom engine has no folder for rival skills",
              "give the skill a `target` under `skills`, such as skills/NAME; rivals go beside it");
}

Arm arm_with_rivals(const Suite& suite, std::span<const std::string> rivals) {
  Arm arm = arm_with_skills(suite);
  if (rivals.empty()) return arm;
  for (const SkillLocation& location : select_skills(rivals, current_folder(), Search::outermost)) {
    PackedSkill rival = pack_skill({.folder = location.folder}, suite);
    // A folder of rivals often holds the skill itself, or an installed copy of it.
    if (std::ranges::find(arm.skills, rival.name, &PackedSkill::name) != arm.skills.end()) continue;
    rival.target = target_of_rival(suite, rival.name);
    arm.skills.push_back(std::move(rival));
  }
  const auto tested =
      static_cast<size_t>(std::ranges::find(arm.skills, arm.tested, &PackedSkill::name) - arm.skills.begin());
  return make_arm(arm.name, std::move(arm.skills), tested);
}

void count_run(const Trial& trial, std::string_view tested, QueryResult& result) {
  if (!trial.is_sample()) return;
  --result.missing;
  result.triggers.add(is_one_of(tested, trial.activated));
  for (const std::string& name : trial.activated)
    if (name != tested) ++result.rivals[name];
}

// It is decided if it would come out the same however the missing runs had gone.
Verdict::Kind outcome_of(const QueryResult& result, double threshold) {
  const auto reaches = [&](size_t triggers) {
    return PassCount{triggers, result.triggers.runs + result.missing}.rate() >= threshold;
  };
  const bool does_trigger = reaches(result.triggers.passes);
  if (does_trigger != reaches(result.triggers.passes + result.missing)) return undecided;
  return does_trigger == result.query.should_trigger ? passed : failed;
}

void add_precision_and_recall(TriggerResult& result) {
  std::vector<double> wanted;
  double unwanted = 0;
  for (const QueryResult& each : result.queries) {
    if (each.triggers.runs == 0) continue;
    if (each.query.should_trigger) wanted.push_back(each.triggers.rate());
    if (!each.query.should_trigger) unwanted += each.triggers.rate();
  }
  if (!wanted.empty()) result.recall = mean_rate(wanted);
  const double found = std::accumulate(wanted.begin(), wanted.end(), 0.0);
  if (found + unwanted > 0) result.precision = proportion(found, found + unwanted);
}

Verdict verdict_of(const TriggerResult& result, const std::optional<Stop>& stop) {
  const size_t total = result.queries.size();
  const auto of_all = [&](size_t count) {
    return formatted("{} of {} {}", count, total, total == 1 ? "query" : "queries");
  };
  if (const size_t wrong = result.count(failed); wrong > 0) {
    Verdict verdict{failed, of_all(wrong) + " failed",
                    "say in the skill's description when to use it, and when not to"};
    for (const QueryResult& each : result.queries)
      if (each.outcome == failed) verdict.cases.push_back(each.case_id);
    return verdict;
  }
  const size_t open = result.count(undecided);
  if (open == 0) return {passed, of_all(total) + " passed"};
  if (stop)
    return {undecided, formatted("{} could not be judged: {}", of_all(open), stop->reason), stop->hint};
  return {undecided, of_all(open) + " could not be judged", "too many of their runs ended in an error"};
}

}  // namespace

size_t TriggerResult::count(Verdict::Kind outcome) const {
  return std::ranges::count(queries, outcome, &QueryResult::outcome);
}

Suite suite_for_triggers(const std::string& operand) {
  if (is_file(operand) && extension_of(operand) != ".md") return load_suite(operand);
  const std::optional<SkillLocation> around = operand.empty() ? skill_around(current_folder()) : std::nullopt;
  const std::vector<SkillLocation> skills =
      around ? std::vector{*around}
             : select_skills({&operand, operand.empty() ? 0U : 1U}, current_folder(), Search::outermost);
  if (skills.size() > 1) {
    throw Error(ErrorCode::usage, formatted("this means {}", counted(skills.size(), "skill")),
                formatted("name one, such as {}", display_path(skills[0].folder)));
  }
  const Path root = real_path(skills[0].folder);
  if (const std::optional<Path> file = suite_in(root)) return load_suite(*file);
  Suite suite{.file = root / skill_file_name,
              .root = root,
              .skill_name = load_skill(skills[0]).name,
              .skills = {{.folder = root}}};
  use_default_engine(suite);
  return suite;
}

TriggerResult run_triggers(Suite suite, const TriggerOptions& options, const Observer& observer) {
  const Path skill = tested_skill(suite).folder;
  const Path file = real_path(options.queries.empty() ? find_trigger_queries(skill) : options.queries);
  suite.own_files.push_back(file);
  suite.cases.clear();
  TriggerResult result{.description = load_skill(locate_skill_file(skill / skill_file_name)).description};
  for (TriggerQuery& query : read_trigger_queries(file)) {
    const Case& subject = suite.cases.emplace_back(case_of(query, suite.cases.size() + 1, file));
    result.queries.push_back(
        {.query = std::move(query), .case_id = subject.id, .missing = options.run.repeats});
  }
  const Arm arm = arm_with_rivals(suite, options.rivals);
  for (const PackedSkill& packed : arm.skills)
    if (packed.name != arm.tested) result.rivals.push_back(packed.name);

  std::vector<const Case*> cases;
  for (const Case& subject : suite.cases) cases.push_back(&subject);
  OwnRun run(suite, options.run, cases, observer);
  const OwnFolder folder(suite, options.run, "triggers");
  std::vector<Task> tasks;
  for (size_t repeat = 1; repeat <= options.run.repeats; ++repeat) {
    for (const Case* subject : cases)
      tasks.emplace_back(folder.task(*subject, arm, repeat)).ends_at_activation = true;
  }
  for (size_t index = 0; const Trial& trial : run.perform(tasks))
    count_run(trial, arm.tested, result.queries[index++ % cases.size()]);

  for (QueryResult& each : result.queries) each.outcome = outcome_of(each, options.threshold);
  add_precision_and_recall(result);
  const Verdict verdict = verdict_of(result, run.stop());
  result.report = std::move(run).finish(verdict);
  folder.save(result.report);
  folder.save_summary(triggers_json(result));
  return result;
}

}  // namespace hone::eval
