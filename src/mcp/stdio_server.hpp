#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "mcp/framing.hpp"
#include "mcp/server.hpp"

namespace hone::mcp {

// A server's side of one stream, for a caller that does its own reading and writing. It answers each message
// in the framing that it came in, and must outlive its calls.
class Conversation {
 public:
  explicit Conversation(std::function<void(std::string_view bytes)> write) : write_(std::move(write)) {}

  void receive(std::string_view bytes, const Server& server);
  // Tells a client that wants to know that the tools have changed.
  void announce_change() const;
  bool is_answering() const { return !unanswered_.empty(); }

 private:
  void answer(const Frame& frame, const Server& server);

  std::function<void(std::string_view)> write_;
  FrameReader reader_;
  // Both are by the id of a request, and cancelling it removes it.
  std::multiset<std::string> unanswered_;
  std::map<std::string, std::string> change_notices_;
};

// Serves on stdin and stdout until either closes. Throws Interrupted. A tool finishes before it returns, or
// else in `advance`, which is called many times a second for as long as it returns true.
void serve_stdio(const Server& server, const std::function<bool()>& advance = {});

}  // namespace hone::mcp
