#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "action/failures.hpp"
#include "action/reach.hpp"
#include "action/resolver.hpp"

namespace hone::action {

inline constexpr const char* host_not_allowed = "HOST_NOT_ALLOWED";

// Opens every connection that is made for a skill, and so is the one place where its Reach is enforced: first
// on the name, before that is even looked up, and then on each address that is about to be dialled.
class Dialer {
 public:
  using Outcome = std::variant<io::Socket, RequestError>;
  using Handler = std::function<void(Outcome)>;
  class Attempt;

  Dialer(io::Loop& loop, std::string skill, Reach reach)
      : loop_(loop), skill_(std::move(skill)), reach_(std::move(reach)), resolver_(loop) {}

  // `done` is called later, unless the result has been dropped by then. It must not outlive the Dialer.
  [[nodiscard]] std::shared_ptr<Attempt> dial(const Endpoint& endpoint, Handler done);

  const Reach& reach() const { return reach_; }

 private:
  io::Loop& loop_;
  std::string skill_;
  Reach reach_;
  Resolver resolver_;
};

}  // namespace hone::action
