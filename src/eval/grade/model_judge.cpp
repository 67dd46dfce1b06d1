#include "eval/grade/model_judge.hpp"

#include "eval/grade/briefing.hpp"
#include "eval/trial/mishap.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_steps = 50;

std::string ask(agent::Conversation& conversation, const std::string& message, Deadline deadline,
                Spending& spent) {
  const agent::Answer answer = conversation.say({&message, 1}, deadline, {});
  spent.add(answer.usage, answer.cost);
  if (answer.ending != agent::Ending::completed) throw mishap_of(answer, "the judge");
  return answer.message;
}

}  // namespace

Grading judge_by_model(const Judge& judge, const Panel& panel, const Work& work, Deadline deadline,
                       Spending& spent, Tree& outputs) {
  if (judge.timeout.count() > 0) deadline = std::min(deadline, deadline_in(judge.timeout));
  const Briefing briefing = brief_judge(judge, work);
  const auto keep = [&](const char* name, std::string_view text) {
    outputs.push_back({path_in(path_in("judge", judge.id), name), work.scrubber.scrubbed(text)});
  };
  keep("prompt.md", briefing.prompt);
  agent::Setup setup{.most_steps = most_steps,
                     .is_talk_only = briefing.files.empty() && panel.skills.empty(),
                     .case_id = work.trial.case_id,
                     .variant = "judge"};
  // hone's own agent then runs no command, and needs no container.
  Environment environment = setup.is_talk_only && panel.is_builtin
                                ? Environment{.sandbox = {.is_confined = false}}
                                : *panel.environment;
  environment.sandbox.workspace.clear();
  Stage stage(environment, *panel.engine, deadline);
  setup.skills = stage.place_skills(panel.skills);
  stage.sandbox().put(stage.sandbox().workspace(), briefing.files);

  auto conversation = panel.engine->begin(stage.sandbox(), setup);
  std::string message = briefing.prompt;
  for (bool is_last_chance = false;; is_last_chance = true) {
    const std::string reply = ask(*conversation, message, deadline, spent);
    keep(is_last_chance ? "reply-2.md" : "reply.md", reply);
    try {
      Grading grading{.assertions = read_verdicts(reply, judge.criteria, briefing)};
      grading.status = grading.pass_rate() + 1e-9 >= judge.threshold ? Status::pass : Status::fail;
      return grading;
    } catch (const Error& error) {
      if (is_last_chance)
        throw Mishap(Mishap::Kind::passing, formatted("the judge's reply is not valid: {}", error.what()),
                     "try a stronger model, with --judge-model");
      message = formatted("Your reply was not valid: {}. Reply again, with the JSON alone.", error.what());
    }
    if (panel.engine->can_resume()) continue;
    conversation = panel.engine->begin(stage.sandbox(), setup);
    message.insert(0, briefing.prompt + "\n");
  }
}

}  // namespace hone::eval
