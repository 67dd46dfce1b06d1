#include "action/outbound.hpp"

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::action {
namespace {

constexpr size_t most_requests = 4096;
// Less than the 5 seconds after which many servers close an idle connection.
constexpr std::chrono::seconds idle_time(4);
constexpr std::chrono::milliseconds sweep_interval(100);
// So that a call which waits for a request meets its own limit first.
constexpr std::chrono::seconds extra_time(1);

}  // namespace

Outbound::Outbound(io::Loop& loop, std::string skill, Reach reach, const Limits& limits, Handler done)
    : limits_(limits),
      done_(std::move(done)),
      dialer_(loop, std::move(skill), std::move(reach)),
      sweeper_(loop) {}

void Outbound::send(uint32_t id, OutboundRequest request) {
  if (busy_.size() >= most_requests)
    throw Error(ErrorCode::unreachable,
                formatted("more than {} are in flight", counted(most_requests, "request")));
  Held& held = busy_[id] = {.connection = connection_for(request.origin),
                            .expiry = deadline_in(limits_.time + extra_time)};
  held.connection->send(std::move(request),
                        [this, id](HttpOutcome outcome) { finish(id, std::move(outcome)); });
  if (!sweeper_.is_running()) sweeper_.start(sweep_interval, [this] { sweep(); });
}

std::unique_ptr<HttpConnection> Outbound::connection_for(const Origin& origin) {
  for (std::vector<Held>& idle = idle_[origin]; !idle.empty();) {
    Held held = std::move(idle.back());
    idle.pop_back();
    if (held.connection->is_open() && !has_passed(held.expiry)) return std::move(held.connection);
  }
  return std::make_unique<HttpConnection>(dialer_, limits_);
}

void Outbound::finish(uint32_t id, HttpOutcome outcome) {
  std::unique_ptr<HttpConnection> connection = std::move(busy_.extract(id).mapped().connection);
  if (connection->is_open()) {
    std::vector<Held>& idle = idle_[connection->origin()];
    idle.push_back({.connection = std::move(connection), .expiry = deadline_in(idle_time)});
  }
  done_(id, std::move(outcome));
}

void Outbound::sweep() {
  for (auto& [origin, idle] : idle_)
    std::erase_if(idle, [](const Held& held) { return has_passed(held.expiry); });
  std::erase_if(idle_, [](const auto& entry) { return entry.second.empty(); });

  std::vector<std::pair<uint32_t, RequestError>> stopped;
  size_t bytes = 0;
  for (const auto& [id, held] : busy_) {
    if (has_passed(held.expiry)) {
      stopped.emplace_back(
          id, RequestError{.code = "TIME_LIMIT", .message = "the server did not answer in time"});
    } else if (bytes + held.connection->bytes_held() > most_bytes_held()) {
      stopped.emplace_back(id, too_much_in_flight());
    } else {
      bytes += held.connection->bytes_held();
    }
  }
  for (auto& [id, error] : stopped) {
    cancel(id);
    done_(id, std::move(error));
  }
  if (!busy_.empty() || !idle_.empty()) sweeper_.start(sweep_interval, [this] { sweep(); });
}

}  // namespace hone::action
