#include "gateway/dispatcher.hpp"

#include "gateway/limits.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

using action::Failure;
using action::FailureKind;
using Clock = std::chrono::steady_clock;

Failure unknown(std::string message) {
  return {.kind = FailureKind::unknown_action, .code = "NOT_FOUND", .message = std::move(message)};
}

Failure unknown_action(const ServedSkill& skill, std::string_view action) {
  std::vector<std::string_view> names;
  for (const ServedAction& each : skill.actions) names.emplace_back(each.definition->name);
  return unknown(formatted("Unknown action: {} on skill {}. Available: {}", shortened(action), skill.name(),
                           join(names, ", ")));
}

}  // namespace

Dispatcher::Dispatcher(EventLoop& loop, Log& log)
    : log_(log),
      runner_(loop.context(), {.limits = action::limits_from_environment(),
                               .log = [&log](const action::LogEntry& entry) { log.skill_output(entry); }}) {}

void Dispatcher::call(const View& view, std::string_view via, std::string_view skill, action::Call call,
                      action::CallHandler done) {
  if (std::optional<Failure> failure = refusal(view, skill, call.action)) {
    log_.call({.caller = view.caller->name,
               .via = via,
               .skill = shortened(skill),
               .action = shortened(call.action),
               .code = failure->code});
    return done({.failure = std::move(failure)});
  }
  const action::SkillPointer& code = view.catalogue.find(skill)->code;
  call.session = code->manifest.uses_browser ? formatted("{}/{}", view.caller->hash, call.session) : "";
  CallRecord record{
      .caller = view.caller->name, .via = via, .skill = std::string(skill), .action = call.action};
  ++total_;
  ++in_flight_[record.skill];
  runner_.call(code, std::move(call),
               [this, record = std::move(record), start = Clock::now(),
                done = std::move(done)](action::CallResult result) mutable {
                 --total_;
                 --in_flight_[record.skill];
                 record.milliseconds =
                     std::chrono::duration<double, std::milli>(Clock::now() - start).count();
                 if (result.failure) record.code = result.failure->code;
                 record.breaks_returns = !result.warning.empty();
                 log_.call(record);
                 done(std::move(result));
               });
}

std::optional<Failure> Dispatcher::refusal(const View& view, std::string_view skill,
                                           std::string_view action) const {
  const ServedSkill* found = view.catalogue.find(skill);
  if (found == nullptr || !found->code) return unknown("Unknown skill: " + shortened(skill));
  if (found->find_action(action) == nullptr) return unknown_action(*found, action);
  const auto count = in_flight_.find(skill);
  if (total_ < most_calls && (count == in_flight_.end() || count->second < most_calls_of_a_skill))
    return std::nullopt;
  return Failure{.kind = FailureKind::busy,
                 .code = "BUSY",
                 .message = "Too many calls are in flight, so this one was not started; try again shortly"};
}

}  // namespace hone::gateway
