#include "eval/validation.hpp"

#include <set>

#include "eval/trial/arm.hpp"
#include "eval/trial/fixture.hpp"
#include "eval/verdict/giveaways.hpp"
#include "lint/linter.hpp"
#include "skill/selection.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

void attempt(Validation& validation, const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    validation.findings.push_back(error.diagnostic().value_or(
        Diagnostic{.path = validation.subject, .message = error.what(), .hint = error.hint()}));
  }
}

}  // namespace

Validation validate_loaded(const Suite& suite, bool shows_holdouts) {
  Validation validation{.subject = suite.file, .cases = suite.cases.size(), .findings = suite.warnings};
  for (const BrokenCase& broken : suite.broken)
    validation.findings.push_back(shows_holdouts ? broken.problem : broken.discreet_problem());
  std::ranges::move(find_giveaways(suite.cases), std::back_inserter(validation.findings));
  attempt(validation, [&] { arm_with_skills(suite); });
  std::set<Path> fixtures;
  for (const std::vector<Case>* cases : {&suite.cases, &suite.holdouts}) {
    for (const Case& subject : *cases) {
      if (fixtures.insert(subject.fixture).second || !subject.inputs.empty())
        attempt(validation, [&] { read_fixture(subject, suite); });
    }
  }
  return validation;
}

Validation validate_suite(const Path& file, const LoadOptions& options, bool shows_holdouts) {
  Validation validation{.subject = file};
  attempt(validation, [&] { validation = validate_loaded(load_suite(file, options), shows_holdouts); });
  return validation;
}

Validation validate_skill(const std::string& operand) {
  const std::vector<SkillLocation> skills = select_skills({&operand, 1}, current_folder(), Search::outermost);
  if (skills.size() > 1)
    throw Error(ErrorCode::usage, formatted("`{}` holds {}", operand, counted(skills.size(), "skill")),
                "use `hone lint` for several");
  Validation validation{.subject = skills[0].folder,
                        .findings = lint::Linter({}).check(load_skill(skills[0]))};
  // Jobs that were written for skilled count on this to fail them.
  for (Diagnostic& finding : validation.findings) {
    if (finding.rule == "ref-missing") finding.level = Level::error;
  }
  return validation;
}

}  // namespace hone::eval
