#include "gateway/log.hpp"

#include "support/format.hpp"
#include "support/json.hpp"
#include "support/json_escape.hpp"
#include "support/text.hpp"
#include "support/timestamp.hpp"

namespace hone::gateway {
namespace {

constexpr size_t most_recent_calls = 200;

}  // namespace

void Log::call(const CallRecord& record) {
  const bool is_ok = record.code.empty();
  std::string members = formatted(R"("caller":{},"via":"{}","skill":{},"action":{},"ms":{:.1f},"ok":{})",
                                  json_quoted(record.caller), record.via, json_quoted(record.skill),
                                  json_quoted(record.action), record.milliseconds, is_ok);
  if (!is_ok) members += R"(,"code":)" + json_quoted(record.code);
  if (record.breaks_returns) members += R"(,"breaksReturns":true)";
  if (recent_calls_.size() == most_recent_calls) recent_calls_.pop_back();
  recent_calls_.push_front(add(is_ok && !record.breaks_returns ? "info" : "warn", "call", members));
}

void Log::skill_output(const action::LogEntry& entry) {
  std::string members = formatted(R"("skill":{},"action":{},"message":{})", json_quoted(entry.skill),
                                  json_quoted(entry.action), json_quoted(entry.message));
  if (!entry.fields.empty()) members += R"(,"fields":)" + escape_hidden_in_json(entry.fields);
  add(entry.level, "log", members);
}

void Log::event(std::string_view level, std::string_view event, std::string_view message) {
  add(level, event, R"("message":)" + json_quoted(message));
}

void Log::flush() {
  if (!unwritten_.empty()) write_(std::exchange(unwritten_, {}));
}

std::string Log::recent_calls() const {
  return formatted("[{}]", join(recent_calls_, ","));
}

std::string Log::add(std::string_view level, std::string_view event, std::string_view members) {
  std::string line = formatted(R"({{"time":"{}","level":{},"event":"{}",{}}})", timestamp(),
                               json_quoted(level), event, members);
  if (unwritten_.empty()) loop_.post([this] { flush(); });
  unwritten_.append(line).push_back('\n');
  return line;
}

}  // namespace hone::gateway
