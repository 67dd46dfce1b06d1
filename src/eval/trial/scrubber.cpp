#include "eval/trial/scrubber.hpp"

#include "support/base64.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

// A shorter one is a placeholder, and would match ordinary words.
constexpr size_t shortest_secret = 8;

// What is the same in the base64 of any text that holds the secret, at each of the three alignments.
std::vector<std::string> base64_cores(std::string_view secret) {
  std::vector<std::string> cores;
  for (size_t skipped = 0; skipped < 3; ++skipped)
    cores.push_back(base64_encode(secret.substr(skipped, (secret.size() - skipped) / 3 * 3)));
  return cores;
}

}  // namespace

bool is_secret_variable(std::string_view name) {
  return contains_any(lower_case(name), "key token secret password passwd credential auth");
}

void Scrubber::add(std::string_view secret) {
  if (secret.size() < shortest_secret) return;
  const std::string quoted = json_quoted(secret);
  std::vector<std::string> forms = base64_cores(secret);
  forms.insert(forms.end(),
               {std::string(secret), percent_encode(secret), quoted.substr(1, quoted.size() - 2)});
  for (std::string& form : forms) {
    if (!is_one_of(form, secrets_)) secrets_.push_back(std::move(form));
  }
  // One may hold another.
  std::ranges::stable_sort(secrets_, std::greater(), &std::string::size);
}

void Scrubber::add(const sandbox::Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (is_secret_variable(name)) add(value);
  }
}

void Scrubber::scrub(std::string& bytes) const {
  for (const std::string& secret : secrets_) {
    if (contains(bytes, secret)) bytes = replace_all(bytes, secret, "[redacted]");
  }
}

void Scrubber::scrub(agent::Answer& answer) const {
  const auto clean = [&](std::string& text) {
    scrub(text);
    if (first_invalid_byte(text)) text = as_text(parse_json(wire_text(text)));
  };
  for (std::string* text : {&answer.message, &answer.problem, &answer.hint, &answer.errors, &answer.model})
    clean(*text);
  for (agent::Event& event : answer.events) {
    for (std::string* text : {&event.text, &event.name, &event.arguments}) clean(*text);
  }
  for (TreeFile& file : answer.artifacts) scrub(file.content);
}

void Scrubber::scrub(Trial& trial) const {
  const auto clean = [&](Grading& grading) {
    scrub(grading.reason);
    for (Assertion& assertion : grading.assertions) scrub(assertion.evidence);
  };
  scrub(trial.error);
  if (trial.grading) clean(*trial.grading);
  for (JudgeResult& judge : trial.judges) clean(judge.grading);
}

}  // namespace hone::eval
