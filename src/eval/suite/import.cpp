#include "eval/suite/import.hpp"

#include <set>

#include "eval/suite/evals_json.hpp"
#include "eval/trial/fixture.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/yaml_output.hpp"

namespace hone::eval {
namespace {

const Case& case_named(const Suite& suite, const Json& converted) {
  const std::vector<Case>& cases = converted.contains("holdout") ? suite.holdouts : suite.cases;
  return *std::ranges::find(cases, view_at(converted, "id"), &Case::id);
}

Tree imported_files(const Suite& suite, const std::string& prefix) {
  Tree tree(1);
  Json case_files;
  std::set<std::string> stems;
  for (Json& converted : convert_evals_json(suite.file, suite.skill_name)) {
    const Case& subject = case_named(suite, converted);
    std::string stem = subject.id.starts_with("case-") ? subject.id : "case-" + subject.id;
    // The ids "3" and 3.
    while (!stems.insert(stem).second) stem += "_";
    converted.erase("files");
    for (TreeFile& file : read_fixture(subject, suite).files) {
      converted["context"]["repo_fixture"] = path_in(prefix, "fixtures/" + stem);
      tree.emplace_back(std::move(file)).path.insert(0, "fixtures/" + stem + "/");
    }
    tree.push_back({formatted("cases/{}.yaml", stem), yaml_text(converted)});
    case_files.push_back(path_in(prefix, tree.back().path));
  }
  tree[0] = {"eval.yaml", yaml_text({{"schema_version", "v1alpha1"},
                                     {"environment", {{"type", "none"}}},
                                     {"engine", {{"name", suite.engine.name}}},
                                     {"cases", {{"files", case_files}}}})};
  return tree;
}

}  // namespace

std::vector<Path> import_suite(const Suite& suite, const Path& folder) {
  if (!suite.broken.empty()) throw Error(suite.broken[0].discreet_problem());
  const Path root = skill_root_of(folder / "eval.yaml").value_or(folder.parent_path());
  const Tree tree = imported_files(suite, folder == root ? "" : folder.lexically_relative(root).native());
  std::vector<Path> paths;
  for (const TreeFile& file : tree) {
    const Path& path = paths.emplace_back(folder / file.path);
    if (is_taken(path) && !(is_file(path) && read_file(path) == file.content))
      throw Error(ErrorCode::in_the_way, formatted("{} already exists", display(path)),
                  "move it, or give --output another folder");
  }
  for (const TreeFile& file : tree) {
    create_folders((folder / file.path).parent_path());
    if (!is_taken(folder / file.path)) create_file(folder / file.path, file.content, file.executable);
  }
  return paths;
}

}  // namespace hone::eval
