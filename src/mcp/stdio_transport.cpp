
#include "mcp/framing.hpp"
#include "mcp/transport.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::mcp {
namespace {

class StdioTransport : public Transport {
 public:
  explicit StdioTransport(Process& child) : child_(child) {}

  bool is_http() const override { return false; }

  Json exchange(const Outgoing& outgoing, Deadline deadline) override {
    send(outgoing.message, deadline);
    while (!outgoing.id.empty()) {
      // Servers print banners and logs here, though they should not.
      Json message = parse_ordered_json(receive(deadline));
      if (is_response_to(message, outgoing)) return message;
      if (const std::optional<std::string> response = response_to(message)) send(*response, deadline);
    }
    return nullptr;
  }

 private:
  static Error gone() { return {ErrorCode::unreachable, "it ended", "run its command by hand to see why"}; }

  void send(std::string_view message, Deadline deadline) {
    if (!child_.send(framed(message, Framing::line), deadline)) throw gone();
  }

  std::string receive(Deadline deadline) {
    std::optional<Frame> frame;
    while (!(frame = reader_.next())) {
      std::string bytes;
      if (!child_.receive(bytes, deadline)) throw gone();
      reader_.append(bytes);
    }
    if (frame->is_oversized)
      throw Error(ErrorCode::invalid_input,
                  formatted("it sent a message of over {}", size_text(most_message_bytes)));
    return std::move(frame->message);
  }

  Process& child_;
  FrameReader reader_;
};

}  // namespace

std::unique_ptr<Transport> stdio_transport(Process& child) {
  return std::make_unique<StdioTransport>(child);
}

}  // namespace hone::mcp
