#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "action/call.hpp"
#include "gateway/loop.hpp"

namespace hone::gateway {

// Parameters, results and credentials have no place in it.
struct CallRecord {
  std::string caller;
  std::string_view via;  // Of static storage.
  std::string skill;
  std::string action;
  double milliseconds = 0;
  std::string code;  // Of its failure, if it failed.
  bool breaks_returns = false;
};

// One line of JSON for each event, and a memory of the last calls. The lines of one turn of the loop are
// written together.
class Log {
 public:
  Log(EventLoop& loop, std::function<void(std::string_view lines)> write)
      : loop_(loop), write_(std::move(write)) {}

  void call(const CallRecord& record);
  void skill_output(const action::LogEntry& entry);
  void event(std::string_view level, std::string_view event, std::string_view message);
  void flush();

  // Their lines as a JSON array, newest first.
  std::string recent_calls() const;

 private:
  std::string add(std::string_view level, std::string_view event, std::string_view members);

  EventLoop& loop_;
  std::function<void(std::string_view)> write_;
  std::string unwritten_;
  std::deque<std::string> recent_calls_;
};

}  // namespace hone::gateway
