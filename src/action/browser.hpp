#pragma once

#include <map>
#include <tuple>

#include "action/access.hpp"
#include "action/channel.hpp"
#include "action/socks_proxy.hpp"
#include "support/files.hpp"

namespace hone::action {

// Whose page it is. No two skills, and no two sets of credentials, ever share one.
struct SessionKey {
  std::string source;
  Credentials credentials;
  std::string name;
  uint64_t call = 0;  // For a session with no name.

  auto operator<=>(const SessionKey&) const = default;
};

// One Chromium, started on demand, with a context of its own for each session.
class Browser {
 public:
  using Outcome = std::variant<std::string, RequestError>;  // A PageReply of sdk/browser/protocol.ts.
  using Handler = std::function<void(Outcome)>;

  explicit Browser(io::Loop& loop) : loop_(loop), sweeper_(loop) {}
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // Opens the session, with `cookies`, if need be. `done` is called later. Throws an Error if it cannot
  // start.
  void perform(const SessionKey& key, const Access& access, std::string_view cookies, std::string_view steps,
               Handler done);

  bool has_session(const SessionKey& key) const { return sessions_.contains(key); }
  // A PageState, or "{}" if there is no page yet.
  std::string state_of(const SessionKey& key) const;
  void end_session(const SessionKey& key);

 private:
  struct Session {
    uint32_t id = 0;
    std::unique_ptr<SocksProxy> proxy;
    std::string state = "{}";
    Deadline expiry;
  };

  struct Operation {
    SessionKey key;
    uint32_t session = 0;
    Handler done;
  };

  Session& open_session(const SessionKey& key, const Access& access);
  void receive(Frame& frame);
  void on_driver_ended();
  void sweep();
  void stop();

  io::Loop& loop_;
  std::optional<TemporaryFolder> home_;
  std::optional<Channel> driver_;
  bool is_running_ = false;
  std::map<SessionKey, Session> sessions_;
  std::map<uint32_t, Operation> operations_;
  uint32_t last_id_ = 0;
  io::Timer sweeper_;
};

}  // namespace hone::action
