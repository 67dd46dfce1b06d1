#include "eval/trial/trial_json.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

Trial random_trial(Random& random) {
  const auto text = [&] { return "a" + random.text({"b", "\"", "\n", "表", "\\", " "}, 6); };
  const auto flag = [&] { return random.below(2) == 1; };
  const auto status = [&] { return static_cast<Status>(random.below(4)); };
  const auto assertions = [&] {
    std::vector<Assertion> list(random.below(3));
    for (Assertion& each : list) each = {text(), text(), flag(), flag(), text()};
    return list;
  };
  const auto spending = [&] {
    return flag() ? Spending()
                  : Spending{{random.below(900), random.below(9), random.below(90)}, 0.125, true};
  };
  Trial trial{.id = text(),
              .case_id = text(),
              .title = text(),
              .arm = text(),
              .repeat = 1 + random.below(5),
              .folder = text(),
              .status = status(),
              .error = text(),
              .hint = text(),
              .timed_out = flag(),
              .is_fatal = flag(),
              .attempts = 1 + random.below(5),
              .is_reused = flag(),
              .prompt = text(),
              .response = text(),
              .exit_code = flag() ? -1 : 124,
              .turns = {{text(), flag(), text(), "completed"}, {text(), flag(), text(), "failed", text()}},
              .has_turns = true,
              .activated = {text()},
              .gates = assertions(),
              .finished = 1'800'000'000,
              .milliseconds = random.below(9999),
              .judge_milliseconds = random.below(99),
              .spent = spending(),
              .judge_spent = spending(),
              .observed_model = text(),
              .fingerprint = {{"skill", text()}, {"engine_version", text()}}};
  if (flag()) trial.grading = {status(), text(), assertions(), text(), text()};
  if (flag()) trial.judges = {{text(), text(), {status(), text(), assertions()}, random.below(99)}};
  return trial;
}

TEST(TrialJson, ReadsBackAllThatItWrites) {
  Random random(8);
  for (int round = 0; round < 300; ++round) {
    const std::string written = wire_text(trial_json(random_trial(random)));
    ASSERT_EQ(wire_text(trial_json(parse_trial(parse_json(written)))), written);
  }
}

TEST(TrialJson, AValueOfTheWrongTypeCountsAsAbsent) {
  Random random(9);
  const nlohmann::json row = parse_json(wire_text(trial_json(random_trial(random))));
  for (const char* parent : {"", "/hone"}) {
    const nlohmann::json::json_pointer place(parent);
    for (const auto& member : row[place].items()) {
      if (is_one_of(member.key(), {"case_id", "status"})) continue;
      for (const char* wrong : {"null", "-1e300", R"("text")", "[[1]]", R"({"a": {}})"}) {
        nlohmann::json damaged = row;
        damaged[place / member.key()] = parse_json(wrong);
        EXPECT_EQ(parse_trial(damaged).case_id, text_at(row, "case_id")) << member.key();
      }
    }
  }
}

}  // namespace
}  // namespace hone::eval
