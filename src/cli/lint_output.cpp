#include "cli/lint_output.hpp"

#include <nlohmann/json.hpp>

#include "cli/diagnostic_formats.hpp"
#include "cli/diagnostic_text.hpp"
#include "lint/baseline.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

// More than this, and they would bury the errors.
constexpr size_t most_notes_listed = 20;

void write_costs(Stream& out, std::span<const lint::TokenCost> costs) {
  lint::TokenCost total{.name = "total"};
  size_t width = total.name.size();
  for (const lint::TokenCost& cost : costs) width = std::max(width, display_width(printable(cost.name)));
  const auto write_row = [&](const lint::TokenCost& cost) {
    out.line(formatted("{:{}}  {:>11}  {:>9}  {:>10}  {:>10}", printable(cost.name), width,
                       with_separators(cost.description), with_separators(cost.body),
                       with_separators(cost.references), with_separators(cost.body_lines)));
  };
  out.line(out.paint(Color::bold,
                     formatted("{:{}}  description       body  references  body lines", "skill", width)));
  for (const lint::TokenCost& cost : costs) {
    write_row(cost);
    total.description += cost.description;
    total.body += cost.body;
    total.references += cost.references;
    total.body_lines += cost.body_lines;
  }
  if (costs.size() > 1) write_row(total);
  out.line(
      out.paint(
          Color::dim,
          "Estimated tokens. A description is always in context, a body on use, a reference when read.") +
      "\n");
}

std::string summary_of(const lint::Report& report, bool notes_are_hidden) {
  std::vector<std::string> parts;
  for (const auto& [level, noun] : {std::pair(Level::error, "error"), std::pair(Level::warn, "warning"),
                                    std::pair(Level::info, "note")}) {
    if (const size_t count = count_level(report.findings, level)) parts.push_back(counted(count, noun));
  }
  std::string summary = formatted("{}: {}", counted(report.checked.size(), "skill"),
                                  parts.empty() ? "no findings" : join(parts, ", "));
  if (notes_are_hidden) summary += " (--verbose lists the notes)";
  if (report.accepted > 0) summary += formatted("; {} in the baseline", with_separators(report.accepted));
  if (const auto fixable = std::ranges::count_if(report.findings, &Diagnostic::fixable); fixable > 0) {
    summary += formatted("; --fix mends {}", fixable);
  }
  return summary;
}

void write_text(const lint::Report& report, bool hides_notes, Console& console) {
  for (const Diagnostic& finding : report.findings) {
    if (finding.level != Level::info || !hides_notes) write_diagnostic(console.out, finding);
  }
  if (!report.costs.empty()) write_costs(console.out, report.costs);
  for (const lint::FixedFile& file : report.fixed) {
    console.verdict(true,
                    formatted("mended {} in {}", counted(file.fixes, "finding"), display_path(file.path)));
  }
}

void write_json(const lint::Report& report, Stream& out) {
  out.write(formatted(R"({{"skills":{},"findings":)", report.checked.size()));
  write_json_findings(out, report.findings);
  Json costs = Json::array();
  for (const lint::TokenCost& cost : report.costs) {
    const Json tokens = {
        {"description", cost.description}, {"body", cost.body}, {"references", cost.references}};
    costs.push_back({{"name", cost.name},
                     {"path", display_path(cost.path)},
                     {"tokens", tokens},
                     {"bodyLines", cost.body_lines}});
  }
  if (!costs.empty()) out.write(R"(,"stats":)" + json_text(costs));
  Json fixes = Json::array();
  for (const lint::FixedFile& file : report.fixed) {
    fixes.push_back({{"path", display_path(file.path)}, {"count", file.fixes}});
    if (!file.diff.empty()) fixes.back()["diff"] = file.diff;
  }
  if (!fixes.empty()) out.write(R"(,"fixes":)" + json_text(fixes));
  out.line("}");
}

// Piped, it must be a patch, byte for byte.
void write_diffs(const lint::Report& report, Console& console) {
  for (const lint::FixedFile& file : report.fixed) {
    if (file.is_masked)
      console.warn(formatted("a credential in {} is starred out, so its patch may not apply",
                             display_path(file.path)));
    if (!console.out.is_terminal()) {
      console.out.write(file.diff);
      continue;
    }
    for (std::string_view line : split(file.diff, "\n")) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      const bool is_change = line.starts_with('+') || line.starts_with('-');
      console.out.line(is_change ? console.out.paint(line[0] == '+' ? Color::green : Color::red, line)
                                 : printable(line));
    }
  }
  console.note(formatted("--fix would change {}", counted(report.fixed.size(), "file")));
}

}  // namespace

std::vector<Flag> report_flags() {
  return {
      {.name = "strict", .help = "Fail on warnings too"},
      {.name = "format",
       .help = "How to print findings",
       .takes = Takes::one,
       .value_name = "FORMAT",
       .choices = {"text", "json", "sarif", "github"}},
      {.name = "quiet", .help = "Report only what fails the run", .letter = 'q'},
      {.name = "verbose", .help = "List the notes, however many there are", .letter = 'v'},
      {.name = "baseline",
       .help = "Leave out the findings recorded in FILE",
       .takes = Takes::one,
       .value_name = "FILE"},
      {.name = "write-baseline",
       .help = "Record today's errors and warnings in FILE",
       .takes = Takes::one,
       .value_name = "FILE"},
  };
}

Exit conclude(lint::Report report, const Arguments& arguments, Console& console) {
  if (arguments.has("write-baseline")) {
    const Path file = real_path(arguments.value("write-baseline"));
    report.accepted = lint::write_baseline(file, report);
    report.findings.clear();
    console.note(formatted("recorded {} in {}", counted(report.accepted, "finding"), display(file)));
  }
  const Level failing = arguments.has("strict") ? Level::warn : Level::error;
  const auto fails = [&](const Diagnostic& finding) { return finding.level >= failing; };
  const bool passes = std::ranges::none_of(report.findings, fails);
  const bool hides_notes =
      !arguments.has("verbose") && count_level(report.findings, Level::info) > most_notes_listed;
  const std::string summary = summary_of(report, hides_notes && !arguments.has("quiet"));
  if (arguments.has("quiet")) std::erase_if(report.findings, std::not_fn(fails));

  const std::string format = arguments.value("format", console.json ? "json" : "text");
  if (format == "json") {
    write_json(report, console.out);
  } else if (arguments.has("diff")) {
    write_diffs(report, console);
  } else if (format == "sarif") {
    write_sarif(console.out, report.findings);
  } else if (format == "github") {
    write_github_annotations(console.out, report.findings);
  } else {
    write_text(report, hides_notes, console);
    console.verdict(passes, summary);
  }
  return passes ? Exit::yes : Exit::no;
}

}  // namespace hone::cli
