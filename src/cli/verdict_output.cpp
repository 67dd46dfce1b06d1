#include "cli/verdict_output.hpp"

#include "cli/eval_output.hpp"
#include "eval/run/outcome.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {

using Kind = eval::Verdict::Kind;

Exit exit_for(const eval::Verdict& verdict) {
  if (verdict.kind == Kind::undecided) return Exit::could_not;
  return verdict.kind == Kind::passed ? Exit::yes : Exit::no;
}

std::string mark_of(Kind kind, const Stream& stream) {
  if (kind == Kind::undecided) return stream.paint(Color::yellow, "?");
  return kind == Kind::passed ? stream.paint(Color::green, "✔") : stream.paint(Color::red, "✖");
}

std::string fraction(eval::PassCount count) {
  return formatted("{}/{}", count.passes, count.runs);
}

void write_verdict(const eval::Verdict& verdict, Console& console) {
  console.out.line(formatted("{} {}", mark_of(verdict.kind, console.out), printable(verdict.message)));
  if (!verdict.hint.empty()) console.out.line("  " + printable(verdict.hint));
}

void write_spending_and_files(const eval::Report& report, Console& console) {
  eval::Tally tally = eval::tally_of(report);
  if (tally.spent.is_known) tally.spent.add(tally.judge_spent);
  if (tally.total() > 0) {
    console.out.line(formatted("  {}{}{}", counted(tally.total(), "agent run"),
                               tally.errors > 0 ? ", " + counted(tally.errors, "error") : "",
                               spending_in_words(tally.spent)));
  }
  // Most agents count their tokens only at the end, which a run that is stopped early never reaches.
  const auto uncounted = std::ranges::count_if(
      report.trials, [](const eval::Trial& trial) { return trial.is_sample() && !trial.spent.is_known; });
  if (tally.spent.is_known && uncounted > 0)
    console.out.line(
        formatted("  that leaves out {} whose spending the engine did not give", counted(uncounted, "run")));
  for (const std::string& note : report.notes) console.note(note);
  for (const Path& file : report_files(report)) console.out.line("  " + printable(display(file)));
}

}  // namespace hone::cli
