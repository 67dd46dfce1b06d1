#include "cli/install_output.hpp"

#include <nlohmann/json.hpp>

#include "cli/diagnostic_formats.hpp"
#include "cli/diagnostic_text.hpp"
#include "cli/install_input.hpp"
#include "cli/picker.hpp"
#include "install/lock_entry.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using install::Change;
using install::Plan;

std::string revision_of(const std::optional<install::LockEntry>& entry) {
  return entry && entry->record ? entry->record->revision : "";
}

std::string_view status_of(const Change& change) {
  if (!change.after) return "removed";
  if (!change.before) return "installed";
  if (!change.differences.empty() || change.before->ref != change.after->ref) return "updated";
  if (change.is_from_source) return change.steps.empty() ? "unchanged" : "installed";
  return change.steps.empty() && change.before == change.after ? "unchanged" : "narrowed";
}

// Where it is afterwards, or where it was.
std::vector<std::string> paths_of(const Change& change) {
  std::vector<std::string> paths;
  for (const install::Place& place : change.places) paths.push_back(display(place.path));
  if (change.after) return paths;
  for (const install::Step& step : change.steps) paths.push_back(display(step.path));
  return paths;
}

Json as_json(const Change& change, std::string_view status) {
  Json files = Json::array();
  for (const install::FileChange& file : change.differences)
    files.push_back({{"path", file.path}, {"change", file.kind_name()}});
  const auto& entry = change.after ? change.after : change.before;
  return {{"name", change.name},
          {"status", status},
          {"source", entry ? install::shown_source(*entry) : ""},
          {"revision", revision_of(change.after)},
          {"previousRevision", revision_of(change.before)},
          {"agents", change.layout.agents},
          {"paths", paths_of(change)},
          {"files", std::move(files)},
          {"backups", std::vector<std::string>(change.backups.begin(), change.backups.end())}};
}

// An answer of "no" that ends the command, in the shape of an error.
void write_refusal(const Error& reason, const Json& details, Console& console) {
  console.error_text(reason);
  if (!console.json) return;
  Json document = error_fields(reason);
  document.update(details);
  console.document(document);
}

// Reports the failures, and under --json ends with the document.
Exit conclude(const Plan& plan, Exit answer, const Json& details, Console& console) {
  // A full disk fails every skill alike.
  constexpr size_t most_shown = 20;
  const size_t shown = std::min(plan.failures.size(), most_shown);
  for (const Error& failure : std::span(plan.failures).first(shown)) console.error_text(failure);
  if (shown < plan.failures.size()) console.note(formatted("{} more failed", plan.failures.size() - shown));
  if (console.json) {
    Json document =
        plan.failures.empty() ? Json{{"ok", answer == Exit::yes}} : error_fields(plan.failures[0]);
    document.update(details);
    console.document(document);
  }
  return plan.failures.empty() ? answer : Exit::could_not;
}

std::string movement_of(const Change& change) {
  const std::string from = revision_of(change.before);
  const std::string to = revision_of(change.after);
  std::vector<std::string> moves;
  if (!from.empty() && !to.empty() && from != to)
    moves.push_back(formatted("{} → {}", short_revision(from), short_revision(to)));
  if (change.before && change.after && change.before->ref != change.after->ref) {
    const auto name = [](const std::string& ref) { return ref.empty() ? "the default branch" : ref; };
    moves.push_back(formatted("now following {}, not {}", name(change.after->ref), name(change.before->ref)));
  }
  return moves.empty() ? "" : formatted(" ({})", join(moves, "; "));
}

void write_differences(const Change& change, Console& console) {
  for (const install::FileChange& file : change.differences)
    console.out.line(formatted("    {:8} {}", file.kind_name(), printable(file.path)));
}

void write_change(const Change& change, bool is_dry_run, Console& console) {
  const std::string_view status = status_of(change);
  const std::string paths = join(paths_of(change), ", ");
  console.verdict(true, formatted("{} {}{}{}{}{}", change.name, is_dry_run ? "would be " : "",
                                  status == "narrowed" ? "kept only for " + join(change.layout.agents, ", ")
                                                       : std::string(status),
                                  movement_of(change), paths.empty() ? "" : ": ", paths));
  write_differences(change, console);
}

void write_notes(const Change& change, Console& console) {
  for (const Path& backup : change.backups)
    console.warn(formatted("what was in the way of {} is kept in {}", change.name, backup.native()));
  if (change.steps.empty() || change.places.empty() || !install::is_unbuilt(change.files)) return;
  const Path& folder = change.places[0].path;
  console.note(
      formatted("{} is published as source, and its script is not built. To build and use it: "
                "`hone build {} && hone add ./dist/{} --force{}`",
                change.name, display(folder), folder.filename().native(),
                change.after->installed_at.empty() ? "" : " --global"));
}

// Whoever wrote the lock accepted these, but that may not be the person who installs from it.
void warn_of_vouched_findings(const Change& change, Console& console) {
  if (change.findings.empty() || change.steps.empty()) return;
  for (const Diagnostic& finding : change.findings) write_diagnostic(console.err, finding);
  console.warn(formatted("{} has {}, and goes ahead because the lock records it", change.name,
                         counted(change.findings.size(), "serious finding")));
}

Exit report(const Plan& plan, bool is_dry_run, Console& console) {
  Json skills = Json::array();
  size_t unchanged = 0;
  for (const Change& change : plan.changes) {
    const bool counts = change.is_done || is_dry_run;
    if (console.json) {
      skills.push_back(as_json(change, counts ? status_of(change) : "failed"));
    } else if (counts && status_of(change) == "unchanged") {
      ++unchanged;
    } else if (counts) {
      write_change(change, is_dry_run, console);
    }
    write_notes(change, console);
  }
  if (!console.json && (unchanged > 0 || (plan.changes.empty() && plan.failures.empty())))
    console.verdict(true, counted(unchanged, "skill") + " unchanged");
  return conclude(plan, Exit::yes, {{"dryRun", is_dry_run}, {"skills", std::move(skills)}}, console);
}

}  // namespace

bool accept_findings(std::span<const Change> changes, const Arguments& arguments, Console& console) {
  std::vector<Diagnostic> findings;
  std::vector<std::string_view> names;
  for (const Change& change : changes) {
    if (change.is_vouched_for) {
      warn_of_vouched_findings(change, console);
      continue;
    }
    findings.insert(findings.end(), change.findings.begin(), change.findings.end());
    if (!change.findings.empty()) names.push_back(change.name);
  }
  for (const Diagnostic& finding : findings) write_diagnostic(console.err, finding);
  if (findings.empty() || arguments.has("accept-risk")) return true;
  const std::string summary =
      formatted("the audit has {} in {}", counted(findings.size(), "serious finding"), list_in_words(names));
  if (may_ask(arguments, console) && confirm(console, summary + ". Go on?")) return true;
  write_refusal({ErrorCode::invalid_input, summary + "; nothing was changed",
                 "if you have read them and trust the source, give --accept-risk"},
                {{"findings", findings_as_json(findings)}}, console);
  return false;
}

Exit carry_out(Plan plan, install::Installation& installation, const Arguments& arguments, Console& console) {
  if (!plan.unfrozen.empty()) {
    write_refusal(
        {ErrorCode::invalid_input,
         formatted("the lock would have to change for {}; nothing was changed", join(plan.unfrozen, ", ")),
         "accept what the source has now with `hone update`, and commit the lock"},
        {{"changed", plan.unfrozen}}, console);
    return Exit::no;
  }
  if (!accept_findings(plan.changes, arguments, console)) return Exit::no;
  if (!arguments.has("dry-run")) install::apply(installation, plan);
  return report(plan, arguments.has("dry-run"), console);
}

Exit write_outdated(const Plan& plan, Console& console) {
  Json skills = Json::array();
  for (const Change& change : plan.changes) {
    skills.push_back(as_json(change, "outdated"));
    if (console.json) continue;
    console.verdict(false, formatted("{} has changed in {}{}", change.name,
                                     install::shown_source(*change.before), movement_of(change)));
    write_differences(change, console);
  }
  if (!console.json && plan.changes.empty() && plan.failures.empty())
    console.verdict(true, "nothing is outdated");
  return conclude(plan, plan.changes.empty() ? Exit::yes : Exit::no, {{"skills", std::move(skills)}},
                  console);
}

void write_table(Stream& stream, const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column + 1 < row.size(); ++column)
      widths[column] = std::max(widths[column], display_width(printable(row[column])));
  }
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      stream.write(cell);
      stream.write(column + 1 < row.size() ? std::string(widths[column] - display_width(cell) + 2, ' ')
                                           : "\n");
    }
  }
}

std::string short_revision(std::string_view revision) {
  return std::string(revision.substr(0, 7));
}

}  // namespace hone::cli
