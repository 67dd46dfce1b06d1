#include "eval/suite/suite.hpp"
#include "skill/discovery.hpp"
#include "skill/selection.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {

std::optional<Path> suite_in(const Path& folder) {
  for (const Path& place : {folder / "evals", folder}) {
    for (const char* name : {"eval.yaml", "eval.yml", "evals.json"}) {
      if (is_file(place / name)) return real_path(place / name);
    }
  }
  return std::nullopt;
}

std::vector<Path> find_suites(const std::string& operand) {
  if (is_file(operand) && extension_of(operand) != ".md") return {real_path(operand)};
  for (Path folder = current_folder(); operand.empty() && folder.has_relative_path();
       folder = folder.parent_path()) {
    if (auto suite = suite_in(folder)) return {*suite};
    if (is_taken(folder / ".git") || is_taken(folder / skill_file_name)) break;
  }
  Path place = searched_places({&operand, operand.empty() ? 0U : 1U}, current_folder()).at(0);
  if (is_file(place)) place = place.parent_path();
  if (auto suite = suite_in(place)) return {*suite};
  std::vector<Path> suites;
  for (const SkillLocation& skill : discover_skills(place, Search::actions)) {
    if (const auto suite = skill.is_loose ? std::nullopt : suite_in(skill.folder)) suites.push_back(*suite);
  }
  if (!suites.empty()) return suites;
  throw Error(ErrorCode::not_found,
              formatted("there is no evals/eval.yaml or evals/evals.json in or below {}", display(place)),
              "give the path of a suite; `hone new` makes a skill that has one");
}

Path find_suite(const std::string& operand) {
  const std::vector<Path> suites = find_suites(operand);
  if (suites.size() == 1) return suites[0];
  throw Error(ErrorCode::usage, formatted("this means {}", counted(suites.size(), "suite")),
              formatted("name one skill, such as {}", display(suites[0].parent_path().parent_path())));
}

}  // namespace hone::eval
