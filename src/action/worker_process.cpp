#include "action/worker_process.hpp"

#include "action/confinement.hpp"
#include "action/worker_main.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace hone::action {

WorkerProcess::WorkerProcess(io::Loop& loop, const Limits& limits, Channel::Events events)
    : WorkerProcess(loop, limits, std::move(events), platform::memory_file("")) {}

WorkerProcess::WorkerProcess(io::Loop& loop, const Limits& limits, Channel::Events events,
                             const Descriptor& shared)
    : limits_(limits),
      activity_(Activity::map(shared.get())),
      channel_(loop, {.arguments = {worker_program(), std::string(worker_argument)}},
               largest_frame(limits.body_bytes), std::move(events), shared.get()) {}

void WorkerProcess::set_up(std::string_view bytecode, const Credentials& credentials) {
  std::vector<std::string> members;
  for (const auto& [key, value] : credentials)
    members.push_back(formatted("{}:{}", json_quoted(key), json_quoted(value)));
  channel_.send(FrameKind::set_up, 0,
                {bytecode, formatted("{{{}}}", join(members, ",")), std::to_string(limits_.computing.count()),
                 std::to_string(limits_.memory_bytes), std::to_string(limits_.body_bytes)});
}

Failure read_failure(Fields& fields) {
  const size_t kind = fields.next_number();
  if (kind > static_cast<size_t>(FailureKind::busy)) throw BadFrame();
  return {.kind = static_cast<FailureKind>(kind),
          .code = std::string(fields.next()),
          .message = std::string(fields.next()),
          .details = std::string(fields.next())};
}

}  // namespace hone::action
