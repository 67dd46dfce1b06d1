#include "mcp/stdio_server.hpp"

#include <poll.h>

#include <array>

#include "support/descriptor.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json_fields.hpp"

namespace hone::mcp {

void Conversation::receive(std::string_view bytes, const Server& server) {
  reader_.append(bytes);
  while (const std::optional<Frame> frame = reader_.next()) answer(*frame, server);
}

void Conversation::announce_change() const {
  for (const auto& [id, notice] : change_notices_) write_(notice);
}

void Conversation::answer(const Frame& frame, const Server& server) {
  const Framing framing = frame.framing;
  if (frame.is_oversized) {
    const std::string text = formatted("The message is over {}", size_text(most_message_bytes));
    return write_(framed(error_message("", Fault::invalid_request, text), framing));
  }
  const Json message = parse_ordered_json(frame.message);
  const std::string_view method = view_at(message, "method");
  if (method == "notifications/initialized") change_notices_[""] = framed(plain_change_notice(), framing);
  if (method == "notifications/cancelled") {
    if (const std::string id = id_of(value_at(message, "params"), "requestId"); !id.empty()) {
      unanswered_.erase(id);
      change_notices_.erase(id);
    }
  }
  const std::string id = id_of(message);
  unanswered_.insert(id);
  server.answer(message, std::nullopt, [this, id, framing](const Reply& reply) {
    if (unanswered_.extract(id).empty()) return;
    if (!reply.message.empty()) write_(framed(reply.message, framing));
    if (!reply.change_notice.empty()) change_notices_[id] = framed(reply.change_notice, framing);
  });
}

void serve_stdio(const Server& server, const std::function<bool()>& advance) {
  constexpr int advance_milliseconds = 20;
  bool is_open = true;
  Conversation conversation([&](std::string_view bytes) { is_open = write_all(STDOUT_FILENO, bytes); });
  std::array<pollfd, 2> sources = {
      {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
  for (std::array<char, 65536> chunk; is_open;) {
    const int ready = poll(sources.data(), sources.size(), advance && advance() ? advance_milliseconds : -1);
    throw_if_interrupted();
    if (ready <= 0) continue;
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    // The last line need not have been ended.
    if (count <= 0) return conversation.receive("\n", server);
    conversation.receive({chunk.data(), static_cast<size_t>(count)}, server);
  }
}

}  // namespace hone::mcp
