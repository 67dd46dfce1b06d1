#include "eval/trial/scrubber.hpp"

#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

// A shorter one is a placeholder, and would match ordinary words.
constexpr size_t shortest_secret = 8;

// Not GIT_AUTHOR_NAME or TOKENIZER, whose values an answer may well hold.
bool is_secret_variable(std::string_view name) {
  static const Regex secret(
      R"((?i)(key|token|secret|password|passwd|passphrase|credential)s?(?![a-z])|(auth|authorization|cookie|_pat|_pass)\z)");
  return secret.matches(name);
}

}  // namespace

void Scrubber::add(std::string_view secret) {
  if (secret.size() < shortest_secret || is_one_of(secret, secrets_)) return;
  secrets_.emplace_back(secret);
  redactor_ = std::make_shared<action::Redactor>(secrets_);
}

void Scrubber::add(const sandbox::Variables& variables) {
  static const Regex password_in_address(R"(://[^\s:/@]*:([^\s/@]+)@)");
  for (const auto& [name, value] : variables) {
    if (is_secret_variable(name)) add(value);
    for (const Secret& secret : find_secrets(value)) add(secret.range.in(value));
    if (const std::optional<Match> match = password_in_address.find(value)) add(match->groups[0].in(value));
  }
}

void Scrubber::scrub(std::string& bytes) const {
  if (redactor_) bytes = redactor_->text(bytes);
}

std::string Scrubber::scrubbed(std::string_view bytes) const {
  return redactor_ ? redactor_->text(bytes) : std::string(bytes);
}

void Scrubber::scrub(agent::Answer& answer) const {
  for (std::string* text : {&answer.message, &answer.problem, &answer.hint, &answer.errors, &answer.model})
    scrub(*text);
  for (agent::Event& event : answer.events) {
    for (std::string* text : {&event.text, &event.name, &event.call_id, &event.arguments}) scrub(*text);
  }
  for (TreeFile& file : answer.artifacts) {
    scrub(file.path);
    scrub(file.content);
  }
}

void Scrubber::scrub(Trial& trial) const {
  const auto scrub_assertions = [&](std::vector<Assertion>& assertions) {
    for (Assertion& assertion : assertions) {
      scrub(assertion.text);
      scrub(assertion.evidence);
    }
  };
  const auto scrub_grading = [&](Grading& grading) {
    scrub(grading.reason);
    scrub_assertions(grading.assertions);
  };
  for (std::string* text : {&trial.error, &trial.hint, &trial.prompt, &trial.response}) scrub(*text);
  for (TurnResult& turn : trial.turns) {
    for (std::string* text : {&turn.content, &turn.response, &turn.reason}) scrub(*text);
  }
  scrub_assertions(trial.gates);
  if (trial.grading) scrub_grading(*trial.grading);
  for (JudgeResult& judge : trial.judges) scrub_grading(judge.grading);
}

}  // namespace hone::eval
