#include <nlohmann/json.hpp>

#include "author/test_run.hpp"
#include "cli/command.hpp"
#include "cli/diagnostic_formats.hpp"
#include "cli/diagnostic_text.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using Status = TestCase::Status;

void write_indented(Stream& out, std::string_view text, std::string_view margin) {
  const std::string shortened_paths = replace_all(trim(text), current_folder().native() + "/", "");
  for (size_t at = 0; at < shortened_paths.size(); at = next_line(shortened_paths, at)) {
    out.line(std::string(margin) + printable(line_around(shortened_paths, at).in(shortened_paths)));
  }
}

void write_file(const TestFileResult& file, Console& console) {
  Stream& out = console.out;
  console.verdict(file.count(Status::failed) == 0, display_path(file.path));
  for (const TestCase& test : file.cases) {
    if (test.status == Status::failed) {
      out.line("  " + out.paint(Color::red, "✖ " + test.name));
      write_indented(out, test.failure, "      ");
    } else {
      out.line("  " +
               out.paint(Color::dim,
                         formatted("{} {}", test.status == Status::passed ? "✔" : "- skipped:", test.name)));
    }
  }
  for (const Diagnostic& diagnostic : file.diagnostics) write_diagnostic(out, diagnostic);
  write_indented(out, file.output, "  │ ");
  console.flush();
}

Json as_json(const TestFileResult& file) {
  constexpr std::string_view statuses[] = {"passed", "failed", "skipped"};
  Json tests = Json::array();
  for (const TestCase& test : file.cases) {
    tests.push_back({{"name", test.name},
                     {"status", statuses[static_cast<size_t>(test.status)]},
                     {"milliseconds", test.milliseconds}});
    if (test.status == Status::failed) tests.back()["failure"] = test.failure;
  }
  return {{"path", display_path(file.path)},
          {"tests", std::move(tests)},
          {"findings", findings_as_json(file.diagnostics)},
          {"output", file.output}};
}

void write_summary(const TestRun& run, Console& console) {
  if (run.test_files == 0) console.warn("there are no test files; hone looks for src/**/*.test.ts");
  const size_t passed = run.count(Status::passed);
  const size_t failed = run.count(Status::failed);
  const size_t skipped = run.count(Status::skipped);
  if (console.json) {
    Json files = Json::array();
    for (const TestFileResult& file : run.files) files.push_back(as_json(file));
    console.document({{"ok", failed == 0},
                      {"passed", passed},
                      {"failed", failed},
                      {"skipped", skipped},
                      {"files", std::move(files)}});
  } else if (!run.files.empty()) {
    const std::string totals = formatted("{} passed, {} failed{}", passed, failed,
                                         skipped > 0 ? formatted(", {} skipped", skipped) : "");
    console.out.line("\n" + console.out.paint(failed == 0 ? Color::green : Color::red, totals));
  }
  console.flush();
}

Exit run(const Arguments& arguments, Console& console) {
  const TestEvents events = {
      .file_finished =
          [&](const TestFileResult& file) {
            if (!console.json) write_file(file, console);
          },
      .file_is_slow =
          [&](const Path& file) {
            console.note(formatted("{} is still running; a server or timer left open keeps Node alive",
                                   display(file)));
            console.flush();
          },
      .run_finished =
          [&](const TestRun& finished) {
            write_summary(finished, console);
            if (arguments.has("watch")) console.note("watching; Ctrl-C stops");
            console.flush();
          },
      .failed =
          [&](const Error& error) {
            console.error(error);
            console.flush();
          }};
  if (arguments.has("watch")) watch_tests(arguments.operands, events);
  return run_tests(arguments.operands, events).count(Status::failed) == 0 ? Exit::yes : Exit::no;
}

}  // namespace

Command test_command() {
  return {.name = "test",
          .position = 80,
          .summary = "Run src/**/*.test.ts, and check that each bundle starts",
          .operands = "[SKILL...]",
          .flags = {{.name = "watch", .help = "Run again after each change"}},
          .examples = {{"hone test", "Every skill, and the shared code"},
                       {"hone test pdf-tools --watch", "One skill, as you edit it"},
                       {"hone test shared/src/index.test.ts", "One file"}},
          .run = run};
}

}  // namespace hone::cli
