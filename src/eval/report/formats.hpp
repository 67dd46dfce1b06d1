#pragma once

#include "eval/report/report.hpp"

namespace hone::eval {

inline constexpr std::string_view format_names[] = {"json", "junit", "html", "markdown"};

std::string junit_report(const Report& report);
// For a pull request: short, with failures first.
std::string markdown_report(const Report& report);
// One page that needs no other file. It reads the trials' evidence from report.home().
std::string html_report(const Report& report);

Path format_file(const Path& folder, std::string_view format);
// report.json, report.xml, report.html or report.md, for each of the formats. Returns the files.
std::vector<Path> write_formats(const Report& report, const Path& folder,
                                std::span<const std::string> formats);

// Writes result.json, the benchmark and the formats into each iteration of the report's plan, and for several
// repeats also into a folder that pools them. Sets report.file to the result.json that covers the whole run.
void write_run_reports(Report& report, const Path& home, std::span<const std::string> formats);

}  // namespace hone::eval
