#include "eval/trial/simulator.hpp"

#include "agent/builtin/engine.hpp"
#include "eval/trial/mishap.hpp"
#include "model/default_model.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

constexpr std::string_view stop_word = "[DONE]";

}  // namespace

Simulator::Simulator(const SimulatorSettings& settings)
    : endpoint_(model::resolve_or_default(settings.model)), timeout_(settings.timeout) {
  if (endpoint_.protocol == model::Protocol::openai && settings.protocol == "anthropic") {
    endpoint_.protocol = model::Protocol::anthropic;
    if (endpoint_.base_url.ends_with("/v1")) endpoint_.base_url.resize(endpoint_.base_url.size() - 3);
  }
  agent::begin_plain_conversation({.endpoint = endpoint_});
}

std::optional<std::string> Simulator::next_message(const std::string& scenario,
                                                   const std::string& instruction, const Scrubber& scrubber,
                                                   Trial& trial, Deadline deadline) const {
  nlohmann::json history = nlohmann::json::array();
  for (const TurnResult& turn : trial.turns) {
    if (turn.status == "completed")
      history.push_back(wire_text({{"you", turn.content}, {"assistant", turn.response}}));
  }
  const std::string prompt =
      scrubber.scrubbed(render_template("templates/eval/simulated-user.md", {{"scenario", scenario},
                                                                             {"instruction", instruction},
                                                                             {"history", history},
                                                                             {"stop_word", stop_word}}));
  if (timeout_.count() > 0) deadline = std::min(deadline, deadline_in(timeout_));
  const agent::Answer answer =
      agent::begin_plain_conversation({.endpoint = endpoint_})->say({&prompt, 1}, deadline, {});
  trial.judge_spent.add(answer.usage, answer.cost);
  if (answer.ending != agent::Ending::completed) throw mishap_of(answer, "the simulated user");
  if (instruction.empty() && contains(answer.message, stop_word)) return std::nullopt;
  if (trim(answer.message).empty()) throw Mishap(Mishap::Kind::passing, "the simulated user wrote nothing");
  return std::string(trim(answer.message));
}

}  // namespace hone::eval
