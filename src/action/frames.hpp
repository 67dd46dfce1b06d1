#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

// What hone and its workers say to each other. A frame is its size, its kind, an id, and fields of bytes that
// each start with their size. Numbers are of 32 bits, in the machine's order.
namespace hone::action {

// With the fields of each. sdk/browser/frames.ts knows the first three by number.
enum class FrameKind : uint8_t {
  page = 1,       // From a worker: call, steps. To the browser's driver: session, proxy port, cookies, steps.
  page_reply,     // To a worker: reply. From the driver: reply, state (empty once closed), "1" if the proxy
                  // failed.
  end_session,    // The id is the session's.
  request_error,  // code, message

  // To a worker, beside page_reply and request_error. The id of each of the first three is a call's.
  inspect,  // bundle, own code
  call,     // action, params, page state
  abandon,
  set_up,    // bytecode, credentials, computing milliseconds, memory bytes, body bytes
  response,  // status, reason, headers, body

  // From a worker, beside page.
  bytecode,  // bytecode
  result,    // JSON, warning
  failure,   // FailureKind, code, message, details
  log,       // level, message, fields
  fetch,     // method, origin, target, headers, body
  cancel,
  spoiled,  // Its state can no longer be trusted, so it should get no more calls.
};

class BadFrame : public std::runtime_error {
 public:
  BadFrame() : std::runtime_error("a message is malformed or too large") {}
};

void append_field(std::string& bytes, std::string_view field);
void append_frame(std::string& bytes, FrameKind kind, uint32_t id,
                  std::initializer_list<std::string_view> fields = {});

// Takes fields from the front of some bytes. Throws BadFrame when there are no more.
class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  std::string_view next();
  // Of a field of decimal digits.
  size_t next_number();

 private:
  std::string_view rest_;
};

struct Frame {
  FrameKind kind;
  uint32_t id;
  Fields fields;
};

// Finds the frames in a stream.
class FrameReader {
 public:
  explicit FrameReader(size_t largest_frame) : largest_frame_(largest_frame) {}

  // Ends the life of the frames taken so far.
  void add(std::string_view bytes);
  // Throws BadFrame.
  std::optional<Frame> next();

 private:
  size_t largest_frame_;
  std::string bytes_;
  size_t taken_ = 0;
};

}  // namespace hone::action
