#pragma once

#include <map>
#include <string>
#include <string_view>

#include "action/runner.hpp"
#include "gateway/catalogue.hpp"
#include "gateway/log.hpp"

namespace hone::gateway {

// A caller, and all that it may see.
struct View {
  std::shared_ptr<const Caller> caller;
  Catalogue catalogue;
};

using ViewPointer = std::shared_ptr<const View>;

// The one way from any endpoint to an action: each call is checked, counted and logged here.
class Dispatcher {
 public:
  Dispatcher(EventLoop& loop, Log& log);

  // `via` names the endpoint, and is of static storage. `done` may be called before this returns. Each caller
  // has browser sessions of its own, and one without a name.
  void call(const View& view, std::string_view via, std::string_view skill, action::Call call,
            action::CallHandler done);

 private:
  std::optional<action::Failure> refusal(const View& view, std::string_view skill,
                                         std::string_view action) const;

  Log& log_;
  size_t total_ = 0;
  std::map<std::string, size_t, std::less<>> in_flight_;
  action::Runner runner_;
};

}  // namespace hone::gateway
