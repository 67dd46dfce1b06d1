#include "action/skill_runtime.hpp"

#include <cmath>

#include "action/byte_functions.hpp"
#include "action/failures.hpp"
#include "bundle/action_flags.hpp"
#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

using script::Value;
using Arguments = std::span<const Value>;
using Clock = std::chrono::steady_clock;

constexpr const char* skill_module = "skill";
constexpr size_t most_log_entries = 1000;
constexpr size_t most_waits = 100'000;
// A skill that keeps this many times the limit of one call is leaking, and its worker is replaced.
constexpr size_t leak_factor = 4;

uint32_t id_of(const Value& value) {
  const double number = value.number();
  return number >= 0 && number <= std::numeric_limits<uint32_t>::max() ? static_cast<uint32_t>(number) : 0;
}

// As in Node, a delay that is out of range is the shortest.
Deadline deadline_after(double milliseconds) {
  const bool is_valid = milliseconds >= 1 && milliseconds <= std::numeric_limits<int32_t>::max();
  return deadline_in(std::chrono::milliseconds(is_valid ? std::lround(milliseconds) : 1));
}

std::string_view sdk_module(std::string_view name) {
  if (name == "zod" || name == "zod/v3") return embedded_file("bytecode/zod");
  if (is_one_of(name, action_sdk_names)) return embedded_file("bytecode/sdk");
  if (name.starts_with("zod/"))
    throw std::invalid_argument(formatted("cannot import `{}`: skills use Zod 3", name));
  throw std::invalid_argument(formatted(
      "cannot import `{}`: a skill runs in a sandbox, without Node's modules, files or programs; use "
      "ctx.fetch and the web globals",
      name));
}

}  // namespace

SkillRuntime::SkillRuntime(SkillSetup setup, Activity& activity, Outbox& outbox)
    : setup_(std::move(setup)), activity_(activity), outbox_(outbox) {
  context_.set_module_source([this](std::string_view name) {
    return name == skill_module ? std::string_view(setup_.bytecode) : sdk_module(name);
  });
  // A long turn must not hold back what earlier ones have to say.
  context_.set_heartbeat([this] { outbox_.flush(); });
  context_.set_last_warning([this] {
    outbox_.send_failure(0, memory_failure(setup_.limits));
    outbox_.flush();
  });
  host_ = make_host();
  exports_ = context_.load_library("worker", host_);
  call_function_ = exports_.get("call");
}

// sdk/worker/host.d.ts describes these functions.
Value SkillRuntime::make_host() {
  Value host = context_.object();
  add_byte_functions(context_, host);
  add_request_functions(host);
  add_outcome_functions(host);
  host.set("library", context_.function(1, [this](Arguments given) {
    return context_.load_library("worker-" + given[0].text(), host_);
  }));
  host.set("require", context_.function(1, [](Arguments given) -> Value {
    sdk_module(given[0].text());
    throw std::invalid_argument("the SDK must be imported, not required");
  }));
  return host;
}

void SkillRuntime::add_request_functions(const Value& host) {
  host.set("fetch", context_.function(7, [this](Arguments given) {
    const std::string target = given[2].bytes();
    const std::string headers = given[3].bytes();
    const std::string body = given[4].bytes();
    check_request(target.size() + headers.size() + body.size());
    const uint32_t id = add_wait({.on_success = given[5], .on_error = given[6]});
    outbox_.send(FrameKind::fetch, id, {given[0].text(), given[1].text(), target, headers, body});
    return context_.number(id);
  }));
  host.set("page", context_.function(4, [this](Arguments given) {
    const std::string steps = given[1].text();
    check_request(steps.size());
    const uint32_t id = add_wait({.on_success = given[2], .on_error = given[3]});
    outbox_.send(FrameKind::page, id, {std::to_string(id_of(given[0])), steps});
    return context_.number(id);
  }));
  host.set("setTimer", context_.function(3, [this](Arguments given) {
    const uint32_t id = add_wait({.on_success = given[1], .due = deadline_after(given[0].number())});
    const auto call = calls_.find(current_);
    if (given[2].truth() && call != calls_.end()) call->second.passing_timers.push_back(id);
    return context_.number(id);
  }));
  host.set("cancel", context_.function(1, [this](Arguments given) {
    cancel(id_of(given[0]));
    return Value();
  }));
}

void SkillRuntime::add_outcome_functions(const Value& host) {
  host.set("finish", context_.function(3, [this](Arguments given) {
    finish(id_of(given[0]), {.json = given[1].json().value_or(""), .warning = given[2].bytes()});
    return Value();
  }));
  host.set("fail", context_.function(5, [this](Arguments given) {
    finish(id_of(given[0]),
           {.failure = Failure{.kind = given[1].truth() ? FailureKind::bad_params : FailureKind::thrown,
                               .code = given[2].text(),
                               .message = given[3].text(),
                               .details = given[4].json().value_or("")}});
    return Value();
  }));
  host.set("log", context_.function(3, [this](Arguments given) {
    const std::string message = given[1].text();
    const std::string fields = given[2].json().value_or("");
    const auto call = calls_.find(current_);
    size_t& entries = (call == calls_.end() ? outside_calls_ : call->second).log_entries;
    if (++entries <= most_log_entries && message.size() + fields.size() <= setup_.limits.body_bytes)
      outbox_.send(FrameKind::log, current_, {given[0].text(), message, fields});
    return Value();
  }));
}

void SkillRuntime::handle(Frame& frame) {
  switch (frame.kind) {
    case FrameKind::call:
      return start_call(frame.id, [&] {
        start_skill();
        const auto next = [&] { return context_.string(frame.fields.next()); };
        call_function_.call({context_.number(frame.id), next(), next(), next()});
      });
    case FrameKind::inspect:
      return start_call(frame.id, [&] { inspect(frame.id, frame.fields); });
    case FrameKind::abandon:
      return abandon(frame.id);
    default:
      return resume(frame);
  }
}

void SkillRuntime::start_call(uint32_t id, const std::function<void()>& begin) {
  if (!activity_.start_call(id)) return;
  calls_.try_emplace(id);
  take_turn(id, begin);
}

void SkillRuntime::inspect(uint32_t id, Fields& fields) {
  script::Source source{
      .name = skill_module, .code = std::string(fields.next()), .kind = script::SourceKind::module};
  // page.evaluate sends the text of a function to the browser.
  source.keeps_text = contains(source.code, "evaluate");
  setup_.bytecode = script::compile(source);
  outbox_.send(FrameKind::bytecode, id, {setup_.bytecode});
  start_skill();
  exports_.get("inspect").call({context_.number(id), context_.string(fields.next())});
}

// Within the first call, so that its limits hold for the skill's top-level code too.
void SkillRuntime::start_skill() {
  if (std::exchange(has_started_, true)) return;
  exports_.get("start").call({context_.import(skill_module), context_.parse_json(setup_.credentials)});
}

void SkillRuntime::resume(Frame& frame) {
  const std::optional<Wait> wait = take_wait(frame.id);
  if (!wait) return;
  take_turn(wait->call, [&] {
    const auto text = [&] { return context_.string(frame.fields.next()); };
    const auto bytes = [&] { return context_.array_buffer(frame.fields.next()); };
    if (frame.kind == FrameKind::response) {
      wait->on_success.call({text(), text(), text(), bytes()});
    } else if (frame.kind == FrameKind::page_reply) {
      wait->on_success.call({bytes()});
    } else {
      wait->on_error.call({text(), text()});
    }
  });
}

void SkillRuntime::run_due_timers() {
  if (timers_.empty()) return;
  for (const Deadline now = Clock::now(); !timers_.empty() && timers_.begin()->first <= now;) {
    const std::optional<Wait> timer = take_wait(timers_.begin()->second);
    take_turn(timer->call, [&] { timer->on_success.call(); });
  }
}

std::optional<Deadline> SkillRuntime::next_timer() const {
  return timers_.empty() ? std::nullopt : std::optional(timers_.begin()->first);
}

void SkillRuntime::take_turn(uint32_t id, const std::function<void()>& work) {
  const auto found = calls_.find(id);
  RunningCall ended;
  RunningCall& call = found == calls_.end() ? ended : found->second;
  const auto used = [&] { return static_cast<int64_t>(context_.memory_used()); };
  const int64_t room =
      static_cast<int64_t>(setup_.limits.memory_bytes) - std::max<int64_t>(call.allocated, 0);
  const int64_t used_before = used();
  const Deadline began = Clock::now();

  current_ = id;
  activity_.begin_turn(id);
  context_.allow({.time = setup_.limits.computing - call.computed,
                  .more_bytes = static_cast<size_t>(std::max<int64_t>(room, 0))});
  run_to_rest(work);
  activity_.end_turn();
  call.computed += Clock::now() - began;
  call.allocated += used() - used_before;

  const script::Overrun overrun = context_.overrun();
  // Code that was stopped midway may have left a lock held, or a cache half filled.
  if (overrun != script::Overrun::none || context_.memory_used() > leak_factor * setup_.limits.memory_bytes)
    outbox_.send(FrameKind::spoiled, 0);
  if (overrun != script::Overrun::none) {
    const auto failure = overrun == script::Overrun::time ? computing_failure : memory_failure;
    if (calls_.contains(id)) outbox_.send_failure(id, failure(setup_.limits));
    abandon(id);
  }
  report_endings();
}

void SkillRuntime::run_to_rest(const std::function<void()>& work) {
  const auto attempt = [&](const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const script::Exception& exception) {
      finish(current_, {.failure = Failure{.code = "UNKNOWN_ERROR", .message = exception.what()}});
      return false;
    }
  };
  attempt(work);
  while (!attempt([&] { context_.run_jobs(); })) {
  }
  const std::vector<Value> rejections = context_.take_rejections();
  if (!rejections.empty())
    attempt([&] { exports_.get("reject").call({context_.number(current_), rejections[0]}); });
}

void SkillRuntime::finish(uint32_t id, CallResult result) {
  const size_t limit = setup_.limits.body_bytes;
  const Failure* failure = result.failure ? &*result.failure : nullptr;
  if (result.json.size() + result.warning.size() > limit) {
    result = {.failure = size_failure("The result", setup_.limits)};
  } else if (failure != nullptr &&
             failure->code.size() + failure->message.size() + failure->details.size() > limit) {
    result = {.failure = size_failure("The action's error", setup_.limits)};
  }
  const auto earlier = std::ranges::find(endings_, id, &std::pair<uint32_t, CallResult>::first);
  if (earlier == endings_.end()) {
    endings_.emplace_back(id, std::move(result));
  } else if (!earlier->second.failure) {
    earlier->second = std::move(result);
  }
}

void SkillRuntime::report_endings() {
  for (const auto& [id, result] : endings_) {
    if (!calls_.contains(id)) continue;
    if (result.failure) {
      outbox_.send_failure(id, *result.failure);
    } else {
      outbox_.send(FrameKind::result, id, {result.json, result.warning});
    }
    end_call(id);
  }
  endings_.clear();
}

void SkillRuntime::end_call(uint32_t id) {
  const auto call = calls_.extract(id);
  if (!call) return;
  for (const uint32_t timer : call.mapped().passing_timers) cancel(timer);
}

// Nothing that the call was waiting for will wake it, so it does no more.
void SkillRuntime::abandon(uint32_t id) {
  std::vector<uint32_t> own;
  for (const auto& [wait_id, wait] : waits_) {
    if (wait.call == id) own.push_back(wait_id);
  }
  for (const uint32_t wait_id : own) cancel(wait_id);
  end_call(id);
}

uint32_t SkillRuntime::add_wait(Wait wait) {
  if (waits_.size() >= most_waits) throw std::length_error("too many timers and requests are pending");
  // Ids wrap round, and some intervals run for ever.
  while (next_wait_ == 0 || waits_.contains(next_wait_)) ++next_wait_;
  wait.call = current_;
  if (wait.due) timers_.emplace(*wait.due, next_wait_);
  waits_.emplace(next_wait_, std::move(wait));
  return next_wait_++;
}

std::optional<SkillRuntime::Wait> SkillRuntime::take_wait(uint32_t id) {
  auto entry = waits_.extract(id);
  if (!entry) return std::nullopt;
  if (entry.mapped().due) timers_.erase({*entry.mapped().due, id});
  return std::move(entry.mapped());
}

void SkillRuntime::cancel(uint32_t id) {
  const std::optional<Wait> wait = take_wait(id);
  if (wait && !wait->due) outbox_.send(FrameKind::cancel, id);
}

void SkillRuntime::check_request(size_t bytes) const {
  // Code that is being stopped still runs for a moment, and must not act in it.
  if (context_.overrun() != script::Overrun::none) throw std::length_error("the call is over its limits");
  if (bytes > setup_.limits.body_bytes)
    throw std::length_error(size_failure("The request", setup_.limits).message);
}

}  // namespace hone::action
