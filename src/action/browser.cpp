#include "action/browser.hpp"

#include "action/browser_launch.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

constexpr size_t most_sessions = 20;
constexpr size_t most_operations = 1000;
constexpr size_t largest_reply = size_t{128} << 20U;
constexpr std::chrono::minutes idle_time(5);
constexpr std::chrono::seconds sweep_interval(30);
constexpr std::chrono::seconds time_to_quit(2);

}  // namespace

Browser::~Browser() {
  stop();
}

void Browser::perform(const SessionKey& key, const Access& access, std::string_view cookies,
                      std::string_view steps, Handler done) {
  if (operations_.size() >= most_operations) throw Error(ErrorCode::unreachable, "the browser is too busy");
  if (!is_running_) {
    if (!home_) home_.emplace();
    driver_.emplace(loop_, browser_driver(home_->path()), largest_reply,
                    Channel::Events{.frame = [this](Frame& frame) { receive(frame); },
                                    .ended = [this] { on_driver_ended(); }});
    is_running_ = true;
    sweeper_.start(sweep_interval, [this] { sweep(); });
  }
  Session& session = open_session(key, access);
  session.expiry = deadline_in(idle_time);
  session.proxy->take_error();
  operations_[++last_id_] = {.key = key, .session = session.id, .done = std::move(done)};
  driver_->send(FrameKind::page, last_id_,
                {std::to_string(session.id), std::to_string(session.proxy->port()), cookies, steps});
}

Browser::Session& Browser::open_session(const SessionKey& key, const Access& access) {
  Reach reach = access.browsing_reach();
  const auto known = sessions_.find(key);
  if (known != sessions_.end() && known->second.proxy->reach() == reach) return known->second;
  // A page that was opened under other rules must not stay connected under them.
  end_session(key);
  if (sessions_.size() >= most_sessions) {
    const auto expiry_of = [](const auto& entry) { return entry.second.expiry; };
    end_session(SessionKey(std::ranges::min_element(sessions_, {}, expiry_of)->first));
  }
  auto proxy = std::make_unique<SocksProxy>(loop_, access.skill, std::move(reach));
  return sessions_[key] = {.id = ++last_id_, .proxy = std::move(proxy)};
}

std::string Browser::state_of(const SessionKey& key) const {
  const auto session = sessions_.find(key);
  return session == sessions_.end() ? "{}" : session->second.state;
}

void Browser::end_session(const SessionKey& key) {
  if (const auto session = sessions_.extract(key)) driver_->send(FrameKind::end_session, session.mapped().id);
}

void Browser::receive(Frame& frame) {
  const std::string_view reply = frame.fields.next();
  const std::string_view state = frame.fields.next();
  const bool is_proxy_error = !frame.fields.next().empty();
  const auto entry = operations_.extract(frame.id);
  if (!entry) return;
  const Operation& operation = entry.mapped();
  std::optional<RequestError> error;
  const auto session = sessions_.find(operation.key);
  if (session != sessions_.end() && session->second.id == operation.session) {
    if (is_proxy_error) error = session->second.proxy->take_error();
    session->second.state = state;
    if (state.empty()) end_session(operation.key);
  }
  operation.done(error ? Outcome(*error) : Outcome(std::string(reply)));
}

void Browser::on_driver_ended() {
  is_running_ = false;
  sessions_.clear();
  for (const auto& [id, operation] : std::exchange(operations_, {})) {
    operation.done(RequestError{.code = "BROWSER_ERROR",
                                .message = "the browser stopped unexpectedly; it needs Node 20 or later"});
  }
}

void Browser::sweep() {
  std::vector<SessionKey> idle;
  for (const auto& [key, session] : sessions_) {
    if (has_passed(session.expiry)) idle.push_back(key);
  }
  for (const SessionKey& key : idle) end_session(key);
  if (sessions_.empty() && operations_.empty()) return stop();
  sweeper_.start(sweep_interval, [this] { sweep(); });
}

void Browser::stop() {
  if (std::exchange(is_running_, false)) driver_->close(time_to_quit);
}

}  // namespace hone::action
