#include "eval/grade/checks.hpp"

#include "eval/grade/patterns.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

using Kind = Check::Kind;
using agent::Event;

constexpr size_t largest_searched_file = size_t{64} << 20U;

struct Finding {
  bool holds = false;
  std::string evidence;
};

std::string quoted_list(std::span<const std::string> texts) {
  std::vector<std::string> parts(texts.size());
  std::ranges::transform(texts, parts.begin(), json_quoted);
  return join(parts, ", ");
}

std::string plain_text(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return replace_all(text, "\r\n", "\n");
}

Finding unless(std::string fault, std::string_view otherwise) {
  const bool holds = fault.empty();
  return {holds, holds ? std::string(otherwise) : std::move(fault)};
}

Finding check_text(const Check& check, const Trial& trial) {
  if (check.turn == 0) return unless(text_fault(check, trial.response), "the final message is as asked");
  return unless(text_fault(check, trial.turns[check.turn - 1].response), "the reply is as asked");
}

Finding check_equal(const Check& check, const Work& work) {
  const std::string wanted = plain_text(trim(check.all[0]));
  const std::string given = plain_text(trim(work.trial.response));
  if (wanted == given) return {true, "they are equal"};
  const auto offset = static_cast<size_t>(std::ranges::mismatch(wanted, given).in1 - wanted.begin());
  const auto line = [&](std::string_view text) {
    return json_quoted(shortened(work.scrubber.scrubbed(line_around(text, offset).in(text))));
  };
  return {false, formatted("line {} is {}, not {}", count_line_breaks(wanted.substr(0, offset)) + 1,
                           line(given), line(wanted))};
}

Finding check_files(const Check& check, sandbox::Sandbox& sandbox) {
  std::vector<std::string> faults;
  const auto exists = [&](const std::string& path) {
    return sandbox.get(path_in(sandbox.workspace(), path), 0).has_value();
  };
  for (const std::string& path : check.all) {
    if (!exists(path)) faults.push_back(path + " does not exist");
  }
  for (const std::string& path : check.none) {
    if (exists(path)) faults.push_back(path + " exists");
  }
  return unless(join(faults, "; "), check.all.empty() ? "none exists" : "all exist");
}

Finding check_content(const Check& check, sandbox::Sandbox& sandbox) {
  const std::optional<sandbox::File> file =
      sandbox.get(path_in(sandbox.workspace(), check.subject), largest_searched_file);
  if (!file) return {false, check.subject + " does not exist"};
  if (!file->content)
    return {false, formatted("{} is not a readable file of at most {}", check.subject,
                             size_text(largest_searched_file))};
  const bool holds =
      contains(*file->content, check.all[0]) || contains(plain_text(*file->content), check.all[0]);
  return {holds, formatted("{} {} {}", check.subject, holds ? "has" : "lacks", json_quoted(check.all[0]))};
}

bool has_arguments(const Event& call, const nlohmann::json& wanted) {
  const nlohmann::json given = wanted.empty() ? nlohmann::json() : parse_json(call.arguments);
  return std::ranges::all_of(wanted.items(), [&](const auto& member) {
    return given.contains(member.key()) && given[member.key()] == member.value();
  });
}

Finding check_tool(const Check& check, const agent::Transcript& transcript) {
  const nlohmann::json wanted = parse_json(check.arguments);
  std::vector<std::string> others;
  for (const Event& event : transcript) {
    if (event.kind != Event::Kind::tool_call || (check.turn != 0 && event.turn != check.turn)) continue;
    const std::string call =
        event.name == check.subject ? event.name + " " + shortened(event.arguments, 200) : event.name;
    if (event.name == check.subject && has_arguments(event, wanted))
      return {check.is_wanted, "it called " + call};
    if (!is_one_of(call, others) && others.size() < 10) others.push_back(call);
  }
  return {!check.is_wanted, others.empty() ? "it called no tool" : "it called only " + join(others, ", ")};
}

Finding find(const Check& check, const Work& work) {
  const Trial& trial = work.trial;
  if (check.turn > trial.turns.size() ||
      (check.turn > 0 && trial.turns[check.turn - 1].status != "completed"))
    return {false, formatted("turn {} was not completed", check.turn)};
  switch (check.kind) {
    case Kind::equals:
      return check_equal(check, work);
    case Kind::exit_code:
      return {trial.exit_code == check.exit_code, formatted("it exited with {}", trial.exit_code)};
    case Kind::files_exist:
      return check_files(check, work.sandbox);
    case Kind::file_contains:
      return check_content(check, work.sandbox);
    case Kind::tool_called:
      return check_tool(check, work.evidence.transcript);
    case Kind::skill_activated:
      return {
          is_one_of(work.skill, trial.activated) == check.is_wanted,
          trial.activated.empty() ? "it activated no skill" : "it activated " + join(trial.activated, ", ")};
    default:
      return check_text(check, trial);
  }
}

std::string describe(const Check& check) {
  std::vector<std::string> parts;
  if (check.turn > 0) parts.push_back(formatted("turn {}", check.turn));
  if (!check.subject.empty()) parts.push_back(check.subject);
  if (!check.arguments.empty()) parts.push_back(check.arguments);
  if (check.kind == Kind::exit_code) parts.push_back(std::to_string(check.exit_code));
  if (check.kind == Kind::skill_activated) parts.emplace_back(check.is_wanted ? "true" : "false");
  if (!check.all.empty() && check.kind != Kind::equals) parts.push_back(quoted_list(check.all));
  if (!check.any.empty()) parts.push_back("any of " + quoted_list(check.any));
  if (!check.none.empty())
    parts.push_back((contains(check.name, "not") ? "" : "none of ") + quoted_list(check.none));
  return formatted("{}: {}", check.name, join(parts, "; "));
}

// Without the skill it could only fail, or only pass, and would count towards the lift.
bool applies(const Check& check, const Work& work) {
  return check.kind != Kind::skill_activated || work.trial.arm != without_skill;
}

}  // namespace

std::string text_fault(const Check& check, std::string_view text) {
  const auto is_found = [&](const std::string& part) {
    return check.kind == Kind::matches ? go_pattern(part).matches(text) : contains(text, part);
  };
  std::vector<std::string> missing;
  std::vector<std::string> forbidden;
  std::ranges::copy_if(check.all, std::back_inserter(missing), std::not_fn(is_found));
  std::ranges::copy_if(check.none, std::back_inserter(forbidden), is_found);
  std::vector<std::string> faults;
  if (!missing.empty()) faults.push_back("missing " + quoted_list(missing));
  if (!check.any.empty() && std::ranges::none_of(check.any, is_found))
    faults.push_back("found none of " + quoted_list(check.any));
  if (!forbidden.empty()) faults.push_back("found " + quoted_list(forbidden));
  return join(faults, "; ");
}

std::vector<Assertion> check_gates(std::span<const Check> gates, const Work& work) {
  std::vector<Assertion> results;
  for (const Check& gate : gates) {
    if (!applies(gate, work)) continue;
    auto [holds, evidence] = find(gate, work);
    results.push_back(
        {.id = gate.name, .text = describe(gate), .passed = holds, .evidence = std::move(evidence)});
  }
  return results;
}

Grading judge_by_rules(const Judge& judge, const Work& work) {
  Grading grading;
  for (size_t number = 1; const Check& rule : judge.failure) {
    Assertion assertion{.id = formatted("failure-{}", number++), .text = "must not hold: " + describe(rule)};
    if (!applies(rule, work)) continue;
    const Finding finding = find(rule, work);
    assertion.passed = !finding.holds;
    assertion.evidence = finding.holds ? "it holds" : finding.evidence;
    grading.assertions.push_back(std::move(assertion));
  }
  const bool is_lost = grading.passed() < grading.assertions.size();
  for (size_t number = 1; const Check& rule : judge.success) {
    Assertion assertion{.id = formatted("success-{}", number++), .text = describe(rule), .skipped = is_lost};
    if (!applies(rule, work)) continue;
    const Finding finding =
        is_lost ? Finding{false, "not checked, since a failure rule holds"} : find(rule, work);
    assertion.passed = finding.holds;
    assertion.evidence = finding.evidence;
    grading.assertions.push_back(std::move(assertion));
  }
  grading.status = grading.passed() == grading.assertions.size() ? Status::pass : Status::fail;
  return grading;
}

}  // namespace hone::eval
