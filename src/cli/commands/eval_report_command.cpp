#include "cli/eval_input.hpp"
#include "cli/model_flags.hpp"
#include "eval/report/formats.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const eval::Report report = eval::load_report(arguments.operands[0]);
  std::vector<std::string> formats(arguments.values("format").begin(), arguments.values("format").end());
  if (formats.empty()) formats = {"html"};
  const Path folder = real_path(arguments.value("output-dir", report.file.parent_path().native()));
  if (!is_folder(folder)) eval::create_report_folder(folder);
  // Writing it again could only lose what hone does not read of it.
  if (eval::format_file(folder, "json") == report.file) std::erase(formats, "json");
  const std::vector<Path> files = eval::write_formats(report, folder, formats);
  if (console.json) console.document({{"ok", true}, {"files", files}});
  for (const Path& file : files) {
    if (!console.json) console.verdict(true, "wrote " + display(file));
  }
  return Exit::yes;
}

}  // namespace

Command eval_report_command() {
  return {.name = "eval report",
          .position = 530,
          .summary = "Write a saved run in other formats",
          .operands = "RESULT",
          .flags = {eval_format_flag(), value_flag("output-dir", "DIR", "Where to, if not beside it")},
          .examples = {{"hone eval report pdf-tools-workspace --format markdown",
                        "The newest run, for a pull request"}},
          .run = run};
}

}  // namespace hone::cli
