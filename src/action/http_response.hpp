#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hone::action {

struct InboundResponse {
  int status = 0;
  std::string reason;
  std::string headers;  // Lines of "name: value".
  std::string body;     // Unpacked.
};

class ResponseTooLarge : public std::runtime_error {
 public:
  ResponseTooLarge() : std::runtime_error("the response is too large") {}
};

// Reads one HTTP/1.1 response as it arrives. It throws ResponseTooLarge, or an Error for what is malformed.
class ResponseReader {
 public:
  ResponseReader(bool is_head, size_t most_body_bytes);
  ResponseReader(const ResponseReader&) = delete;
  ResponseReader& operator=(const ResponseReader&) = delete;
  ~ResponseReader();

  // True once the response is whole.
  bool add(std::string_view bytes);
  // For when the server closes the connection, which ends a body of no stated length.
  void add_end();

  // Whether the connection may carry another request.
  bool keeps_connection() const;
  InboundResponse take();

 private:
  class Parser;

  bool is_head_;
  size_t most_body_bytes_;
  std::unique_ptr<Parser> parser_;
  std::string unparsed_;
};

}  // namespace hone::action
