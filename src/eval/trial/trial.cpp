#include "eval/trial/trial.hpp"

#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::eval {

size_t Grading::passed() const {
  return static_cast<size_t>(std::ranges::count_if(assertions, &Assertion::passed));
}

double Grading::pass_rate() const {
  if (assertions.empty()) return status == Status::pass ? 1 : 0;
  return static_cast<double>(passed()) / static_cast<double>(assertions.size());
}

std::vector<std::string> differences(const Fingerprint& left, const Fingerprint& right) {
  Fingerprint both = left;
  both.insert(right.begin(), right.end());
  std::vector<std::string> parts;
  for (const auto& [part, value] : both) {
    if (!left.contains(part) || !right.contains(part) || right.at(part) != value) parts.push_back(part);
  }
  return parts;
}

void Spending::add(const std::optional<model::Usage>& more, std::optional<double> more_cost) {
  if (more) usage += *more;
  if (more_cost) cost = cost.value_or(0) + *more_cost;
  is_known = is_known || more;
}

void Trial::ungrade(std::string message) {
  status = Status::error;
  error = std::move(message);
  hint.clear();
  timed_out = is_fatal = false;
  gates.clear();
  grading.reset();
  judges.clear();
}

std::vector<std::string> Trial::faults() const {
  if (status == Status::error) return {error};
  std::vector<std::string> lines;
  const auto add_missed = [&](std::span<const Assertion> assertions) {
    for (const Assertion& assertion : assertions) {
      if (!assertion.passed && !assertion.skipped)
        lines.push_back(formatted("{} ({})", assertion.text, join(split(assertion.evidence, "\r\n"), "; ")));
    }
  };
  if (status == Status::fail) add_missed(gates);
  if (status == Status::fail && grading) add_missed(grading->assertions);
  return lines;
}

bool is_in_git_folder(std::string_view path) {
  return path.starts_with(".git/") || contains(path, "/.git/");
}

}  // namespace hone::eval
