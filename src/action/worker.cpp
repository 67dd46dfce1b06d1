#include "action/worker.hpp"

#include "support/error_text.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int most_crashes = 3;
// QuickJS stops a call itself, except within a few of its built-in functions.
constexpr std::chrono::milliseconds time_to_stop(500);

}  // namespace

Worker::Worker(const Services& services, SkillPointer skill, Access access)
    : services_(services),
      skill_(std::move(skill)),
      access_(std::move(access)),
      redactor_(access_.secrets),
      outbound_(services.loop, access_.skill, access_.reach, services.options.limits,
                [this](uint32_t id, const HttpOutcome& outcome) { answer_fetch(id, outcome); }),
      process_(services.loop, services.options.limits,
               {.frame = [this](Frame& frame) { receive(frame); }, .ended = [this] { recover(crash_); }}),
      crash_(crash_failure()) {
  process_.set_up(skill_->bytecode, access_.credentials);
}

void Worker::start(Job job) {
  const std::string page = skill_->manifest.uses_browser ? services_.browser.state_of(session_of(job)) : "";
  process_.channel().send(FrameKind::call, ++last_call_, {job.call.action, job.call.params, page});
  const Action* action = skill_->manifest.find_action(job.call.action);
  calls_.emplace_hint(calls_.end(), last_call_,
                      Running{.job = std::move(job), .action = action, .before = traffic_});
  if (last_call_ == Activity::most_calls) retire();
}

void Worker::retire() {
  is_retired_ = true;
  const uint32_t last_started = process_.activity().close();
  while (true) {
    const auto waiting = calls_.upper_bound(last_started);
    if (waiting == calls_.end()) return;
    services_.hand_back(std::move(calls_.extract(waiting).mapped().job));
  }
}

void Worker::check_time() {
  const Limits& limits = services_.options.limits;
  if (stalled_for() > limits.computing + time_to_stop) {
    process_.channel().close();
    return recover(computing_failure(limits));
  }
  std::vector<uint32_t> late;
  const Deadline now = Clock::now();
  for (const auto& [id, call] : calls_) {
    if (call.job.deadline <= now) late.push_back(id);
  }
  for (const uint32_t id : late) {
    // What it leaves half done could hang later calls.
    is_retired_ = true;
    process_.channel().send(FrameKind::abandon, id);
    fail(id, time_failure(limits));
  }
  if (!late.empty()) retire();
}

void Worker::receive(Frame& frame) {
  Fields& fields = frame.fields;
  switch (frame.kind) {
    case FrameKind::result:
      return finish(frame.id,
                    {.json = redactor_.json(fields.next()), .warning = redactor_.text(fields.next())});
    case FrameKind::failure:
      // One for no call says why, should the worker now die.
      if (frame.id != 0) return fail(frame.id, read_failure(fields));
      crash_ = read_failure(fields);
      return;
    case FrameKind::fetch:
      return fetch(frame.id, fields);
    case FrameKind::cancel:
      return outbound_.cancel(frame.id);
    case FrameKind::page:
      return use_page(frame.id, fields);
    case FrameKind::log:
      return log(frame.id, fields);
    case FrameKind::spoiled:
      return retire();
    default:
      throw BadFrame();
  }
}

void Worker::fetch(uint32_t id, Fields& fields) {
  const RequestParts parts{.method = fields.next(),
                           .origin = fields.next(),
                           .target = fields.next(),
                           .headers = fields.next(),
                           .body = fields.next()};
  if (calls_.empty()) return refuse(id, {.message = "a request can be made only during a call"});
  try {
    OutboundRequest request = compose_request(parts);
    ++traffic_.requests;
    if (!request.only_reads) ++traffic_.writes;
    outbound_.send(id, std::move(request));
  } catch (const Error& error) {
    refuse(id, {.message = error.what()});
  }
}

void Worker::answer_fetch(uint32_t id, const HttpOutcome& outcome) {
  if (const auto* error = std::get_if<RequestError>(&outcome)) return refuse(id, *error);
  if (process_.channel().unsent() > outbound_.most_bytes_held()) return refuse(id, too_much_in_flight());
  const auto& response = std::get<InboundResponse>(outcome);
  process_.channel().send(
      FrameKind::response, id,
      {std::to_string(response.status), response.reason, response.headers, response.body});
}

void Worker::use_page(uint32_t id, Fields& fields) {
  const auto call = calls_.find(static_cast<uint32_t>(fields.next_number()));
  const std::string_view steps = fields.next();
  if (call == calls_.end() || !skill_->manifest.uses_browser)
    return refuse(id, {.code = "BROWSER_ERROR", .message = "a page can be used only during its call"});
  ++traffic_.requests;
  ++traffic_.writes;
  const auto answer = [weak = std::weak_ptr(self_), id](const Browser::Outcome& outcome) {
    const auto self = weak.lock();
    if (!self) return;
    if (const auto* error = std::get_if<RequestError>(&outcome)) return (*self)->refuse(id, *error);
    (*self)->process_.channel().send(FrameKind::page_reply, id, {std::get<std::string>(outcome)});
  };
  try {
    const Job& job = call->second.job;
    services_.browser.perform(session_of(job), access_, job.call.cookies, steps, answer);
  } catch (const Error& error) {
    refuse(id, {.code = "BROWSER_ERROR", .message = with_hint(error)});
  }
}

void Worker::refuse(uint32_t id, const RequestError& error) {
  process_.channel().send(FrameKind::request_error, id, {error.code, error.message});
}

void Worker::log(uint32_t call, Fields& fields) const {
  const std::string_view level = fields.next();
  if (!is_one_of(level, {"debug", "info", "warn", "error"})) throw BadFrame();
  if (!services_.options.log) return;
  const auto running = calls_.find(call);
  const std::string message = redactor_.text(fields.next());
  const std::string json = redactor_.json(fields.next());
  services_.options.log(
      {.skill = access_.skill,
       .action = running == calls_.end() ? "" : std::string_view(running->second.action->name),
       .level = level,
       .message = message,
       .fields = json});
}

void Worker::finish(uint32_t id, CallResult result) {
  const auto entry = calls_.extract(id);
  if (!entry) return;
  const Job& job = entry.mapped().job;
  if (skill_->manifest.uses_browser) {
    const SessionKey session = session_of(job);
    // The skill named `browser` leaves it to its runtime to act on `close`.
    const bool closes = access_.skill == "browser" && job.call.action == "close";
    if (closes || job.call.session.empty()) services_.browser.end_session(session);
    result.has_session = services_.browser.has_session(session);
  }
  last_used_ = Clock::now();
  job.done(std::move(result));
}

void Worker::fail(uint32_t id, Failure failure) {
  failure.code = redactor_.text(failure.code);
  failure.message = redactor_.text(failure.message);
  failure.details = redactor_.json(failure.details);
  finish(id, {.failure = std::move(failure)});
}

// The process is gone. The call that was running gets the blame, and the others a fresh start if that is
// safe.
void Worker::recover(const Failure& failure) {
  const uint32_t culprit = process_.activity().running_call();
  const uint32_t last_started = process_.activity().close();
  is_retired_ = true;
  while (!calls_.empty()) {
    auto& [id, call] = *calls_.begin();
    if (id == culprit || ++call.job.crashes == most_crashes) {
      fail(id, failure);
    } else if (id > last_started || can_run_again(call)) {
      services_.hand_back(std::move(calls_.extract(calls_.begin()).mapped().job));
    } else {
      fail(id, interrupted_failure());
    }
  }
}

bool Worker::can_run_again(const Running& call) const {
  if (call.action->effect == Effect::read || traffic_.requests == call.before.requests) return true;
  return call.action->effect == Effect::unstated && traffic_.writes == call.before.writes;
}

SessionKey Worker::session_of(const Job& job) const {
  return {.source = skill_->source,
          .credentials = access_.credentials,
          .name = job.call.session,
          .call = job.call.session.empty() ? job.number : 0};
}

}  // namespace hone::action
