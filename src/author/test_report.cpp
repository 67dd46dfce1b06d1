#include "author/test_report.hpp"

#include <nlohmann/json.hpp>

#include "support/format.hpp"

namespace hone {
namespace {

using Status = TestCase::Status;

Status status_named(std::string_view name) {
  if (name == "passed") return Status::passed;
  return name == "skipped" ? Status::skipped : Status::failed;
}

std::string how_it_ended(const Outcome& outcome, bool was_cut_short) {
  if (outcome.timed_out) return "it did not finish in time";
  if (outcome.signal != 0) return formatted("Node was killed by signal {}", outcome.signal);
  if (was_cut_short)
    return formatted("the process exited with status {} before its tests finished", outcome.exit_code);
  return outcome.exit_code == 0 ? "" : formatted("Node exited with status {}", outcome.exit_code);
}

}  // namespace

size_t TestFileResult::count(Status status) const {
  return static_cast<size_t>(std::ranges::count(cases, status, &TestCase::status));
}

std::vector<TestCase> read_test_cases(std::string_view events, const Outcome& outcome,
                                      std::string_view name) {
  std::vector<TestCase> cases;
  std::string notes;
  bool is_running = false;
  for (const std::string_view line : split(events, "\n")) {
    const nlohmann::json event = nlohmann::json::parse(line, nullptr, false);
    const std::string type = event.is_object() ? event.value("type", "") : "";
    if (type == "begin" || type == "end") is_running = type == "begin";
    if (type == "note") notes += "\n" + event.value("message", "");
    if (type != "case") continue;
    cases.push_back({.name = event.value("name", ""),
                     .status = status_named(event.value("status", "")),
                     .milliseconds = event.value("milliseconds", 0.0),
                     .failure = event.value("failure", "")});
  }

  const std::string ending = how_it_ended(outcome, is_running);
  const bool is_explained =
      !is_running && outcome.signal == 0 && std::ranges::count(cases, Status::failed, &TestCase::status) > 0;
  if (!ending.empty() && !is_explained) {
    cases.push_back({.name = std::string(name), .status = Status::failed, .failure = ending + notes});
  }
  if (cases.empty()) cases.push_back({.name = std::string(name)});
  return cases;
}

}  // namespace hone
