#include <cmath>

#include "eval/verdict/pooled.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_listed = 8;

std::string points(double difference) {
  return formatted("{:+}", std::lround(difference * 100));
}

std::string some_of(std::vector<std::string> items) {
  if (items.size() > most_listed) {
    items[most_listed - 1] = formatted("and {} more", items.size() - most_listed + 1);
    items.resize(most_listed);
  }
  return join(items, ", ");
}

std::string arm_line(const PooledArm& arm, bool is_named) {
  const std::string name = is_named ? " " + replace_all(arm.name, "_", " ") : "";
  std::string line =
      formatted("pass rate{}: {} over {}", name, rate_in_words(arm.rate), counted(arm.cases_graded, "case"));
  if (arm.k > 1)
    line += formatted("; pass@{0} {1}, pass^{0} {2}", arm.k, percent(arm.pass_at_k), percent(arm.pass_all_k));
  return line;
}

std::string flaky_line(const PooledArm& arm) {
  std::vector<std::string> flaky;
  for (const PooledCase& pooled : arm.cases)
    if (pooled.is_flaky())
      flaky.push_back(
          formatted("{} ({} of {})", shortened(pooled.case_id, 60), pooled.count.passes, pooled.count.runs));
  return flaky.empty() ? "" : "flaky: " + some_of(flaky);
}

std::string lift_line(const Lift& lift) {
  std::vector<std::string> costs;
  if (lift.tokens)
    costs.push_back(formatted("{:+} tokens", std::lround(lift.tokens->with - lift.tokens->without)));
  // In whole tenths, so that it is never -0.0.
  const long tenths = std::lround((lift.seconds->with - lift.seconds->without) * 10);
  costs.push_back(formatted("{:+.1f} s", static_cast<double>(tenths) / 10));
  if (const double more = lift.dollars ? lift.dollars->with - lift.dollars->without : 0; more != 0)
    costs.push_back((more < 0 ? "-" : "+") + cost_in_words(std::abs(more)));
  const auto [value, low, high] = lift.difference;
  return formatted("lift: {} points ({} to {}){}, for {} a run", points(value), points(low), points(high),
                   low <= 0 && high >= 0 ? ", which could be chance" : "", join(costs, ", "));
}

std::string idle_line(std::span<const IdleCheck> checks) {
  std::vector<std::string> names;
  for (const IdleCheck& check : checks)
    names.push_back(formatted("{} ({})", shortened(check.text, 60), shortened(check.case_id, 60)));
  return names.empty() ? "" : "passed as well without the skill: " + some_of(names);
}

}  // namespace

std::string percent(double share) {
  // Only what is certain or impossible is shown as such.
  const double shown = share > 0 && share < 1 ? std::clamp(share, 0.01, 0.99) : share;
  return formatted("{:.0f}%", shown * 100);
}

std::string rate_in_words(const Interval& rate) {
  return formatted("{} ({} to {})", percent(rate.value), percent(rate.low), percent(rate.high));
}

std::vector<std::string> pooled_lines(const Pooled& pooled) {
  const auto is_repeated = [](const PooledCase& one) { return one.count.runs > 1; };
  const auto has_repeats = [&](const PooledArm& arm) { return std::ranges::any_of(arm.cases, is_repeated); };
  if (!pooled.lift && std::ranges::none_of(pooled.arms, has_repeats)) return {};
  std::vector<std::string> lines;
  for (const PooledArm& arm : pooled.arms) {
    if (arm.cases_graded > 0) lines.push_back(arm_line(arm, pooled.arms.size() > 1));
    if (arm.name == with_skill) lines.push_back(flaky_line(arm));
  }
  lines.push_back(idle_line(pooled.idle_checks));
  if (pooled.lift) lines.push_back(lift_line(*pooled.lift));
  std::erase(lines, "");
  return lines;
}

std::string lift_plot(const Lift& lift) {
  constexpr long cells_a_side = 20;
  const auto cell = [](double difference) { return std::lround((difference + 1) * cells_a_side); };
  const auto [value, low, high] = lift.difference;
  std::vector<std::string_view> cells(2 * cells_a_side + 1, "·");
  std::fill(cells.begin() + cell(low), cells.begin() + cell(high) + 1, "━");
  cells[cell(0)] = low <= 0 && high >= 0 ? "┿" : "│";
  cells[cell(value)] = "●";
  return formatted("-100 {} +100", join(cells, ""));
}

}  // namespace hone::eval
