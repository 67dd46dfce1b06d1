#include "cli/build_output.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "cli/diagnostic_formats.hpp"
#include "cli/diagnostic_text.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

using Status = BuildResult::Status;

std::vector<std::string> outputs_of(const BuildResult& result) {
  std::vector<std::string> outputs;
  if (result.status == Status::failed) return outputs;
  for (const Path& folder : result.folders) outputs.push_back(display(folder));
  for (const Path& archive : result.archives) outputs.push_back(display(archive));
  return outputs;
}

Json as_json(const BuildResult& result) {
  constexpr std::string_view statuses[] = {"built", "unchanged", "failed"};
  Json backups = Json::array();
  for (const Backup& backup : result.backups)
    backups.push_back({{"of", display(backup.original)}, {"path", backup.copy.native()}});
  return {{"name", result.name},
          {"source", display_path(result.source)},
          {"status", statuses[static_cast<size_t>(result.status)]},
          {"outputs", outputs_of(result)},
          {"backups", std::move(backups)},
          {"findings", findings_as_json(result.diagnostics)}};
}

void write_json(std::span<const BuildResult> results, Exit exit, Console& console) {
  Json document = {{"ok", exit == Exit::yes}};
  for (const BuildResult& result : results) {
    if (result.error) document.update(error_fields(*result.error));
  }
  document["skills"] = Json::array();
  for (const BuildResult& result : results) document["skills"].push_back(as_json(result));
  console.document(document);
}

// An error in shared code belongs to every skill that imports it, but is shown once.
void write_findings(const BuildResult& result, std::set<std::string>& shown, Console& console) {
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (!shown.insert(formatted("{}:{}:{}", diagnostic.path, diagnostic.span.line, diagnostic.message))
             .second)
      continue;
    console.out.flush();
    write_diagnostic(console.err, diagnostic);
  }
}

}  // namespace

Flag out_flag() {
  return {.name = "out",
          .help = "Write to DIR instead of dist/; may be repeated",
          .takes = Takes::many,
          .value_name = "DIR"};
}

Flag minify_flag() {
  return {.name = "minify", .help = "Minify the bundle"};
}

Flag no_lint_flag() {
  return {.name = "no-lint", .help = "Check only that the skill has a valid name and a description"};
}

BuildOptions read_build_options(const Arguments& arguments) {
  BuildOptions options{.linting = arguments.has("no-lint") ? Linting::skip : Linting::enforce,
                       .typecheck = arguments.has("typecheck"),
                       .bundle = {.minify = arguments.has("minify")}};
  for (const std::string& out : arguments.values("out")) {
    // No shell expands the ~ in --out=~/skills, or in a package script's quoted argument.
    const Path folder = real_path(out.starts_with("~/") ? home_folder() / out.substr(2) : Path(out));
    if (std::ranges::count(options.outs, folder) == 0) options.outs.push_back(folder);
  }
  return options;
}

Exit write_build_results(std::span<const BuildResult> results, std::string_view verb, Console& console) {
  Exit exit = Exit::yes;
  std::set<std::string> shown;
  for (const BuildResult& result : results) {
    if (result.status == Status::failed) exit = std::max(exit, result.error ? Exit::could_not : Exit::no);
    if (!console.json) write_findings(result, shown, console);
    if (result.error) console.error_text(*result.error);
    for (const Backup& backup : result.backups) {
      console.warn(formatted("{} was not as hone left it; its backup is {}", display(backup.original),
                             backup.copy.native()));
    }
    if (console.json) continue;
    if (result.status == Status::failed) {
      console.verdict(false, formatted("{} was not {}", result.name, verb));
    } else {
      console.verdict(
          true, formatted("{} {}: {}", result.name, result.status == Status::built ? verb : "is up to date",
                          join(outputs_of(result), ", ")));
    }
  }
  if (console.json) write_json(results, exit, console);
  console.flush();
  return exit;
}

}  // namespace hone::cli
