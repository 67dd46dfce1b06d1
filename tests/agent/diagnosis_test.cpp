#include "agent/diagnosis.hpp"

#include <gtest/gtest.h>

namespace hone::agent {
namespace {

void expect_cause(Cause cause, std::initializer_list<std::string_view> errors) {
  for (const std::string_view error : errors) EXPECT_EQ(diagnose(0, error), cause) << error;
}

TEST(Diagnosis, KnowsALoginThatIsMissingOrRefused) {
  expect_cause(Cause::login, {"Not logged in · Please run /login", "[API Error: 401 bad]",
                              "Reconnecting... 1/5 (unexpected status 401 Unauthorized: no)",
                              "Missing API key for OpenAI-compatible auth.", "refresh_token_reused",
                              "AI_APICallError: Incorrect API key provided"});
  EXPECT_EQ(diagnose(403, ""), Cause::login);
}

TEST(Diagnosis, KnowsALimitOnSpending) {
  expect_cause(Cause::spending,
               {"You've hit your 5-hour limit · resets 5pm", "You’ve hit your usage limit.",
                "Quota exceeded. Check your plan and billing details.", "Credit balance is too low",
                "API Error: 400 You have reached your specified API usage limits."});
  EXPECT_EQ(diagnose(429, "insufficient_quota"), Cause::spending);
}

TEST(Diagnosis, KnowsAnUnknownModel) {
  expect_cause(Cause::model, {"ProviderModelNotFoundError: Model not found: a/b", "model 'small' not found",
                              "The model `small` does not exist or you do not have access to it."});
}

TEST(Diagnosis, TakesWhatMayPassForNothingWorse) {
  expect_cause(Cause::other,
               {"exceeded retry limit, last status: 429 Too Many Requests", "API Error: 529 Overloaded",
                "Rate limit reached. Add a payment method at /account/billing to raise it.",
                "Connection failed: http://127.0.0.1:40123/v1", "prompt is too long: 401234 tokens", ""});
}

}  // namespace
}  // namespace hone::agent
