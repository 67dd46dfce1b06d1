#include "action/http_response.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>

#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

namespace http = boost::beast::http;
namespace zlib = boost::beast::zlib;
using Status = boost::beast::error_code;
using Text = boost::beast::string_view;

constexpr uint32_t largest_head = 128'000;

[[noreturn]] void malformed(const std::string& cause) {
  throw Error(ErrorCode::unreachable, "the response is malformed: " + cause);
}

// Beast inflates, but leaves the wrapping of RFC 1952 to its caller.
std::string_view without_gzip_header(std::string_view bytes) {
  constexpr size_t fixed_size = 10;
  enum Flag : uint8_t { has_checksum = 2, has_extra = 4, has_name = 8, has_comment = 16 };
  if (bytes.size() < fixed_size + 2 || !bytes.starts_with("\x1F\x8B\x08")) malformed("its body is not gzip");
  const auto byte = [&](size_t offset) {
    return static_cast<size_t>(static_cast<unsigned char>(bytes[offset]));
  };
  size_t size = fixed_size;
  if ((byte(3) & has_extra) != 0) size += 2 + byte(fixed_size) + (256 * byte(fixed_size + 1));
  for (const Flag text : {has_name, has_comment}) {
    if ((byte(3) & text) != 0) size = std::min(bytes.find('\0', size), bytes.size()) + 1;
  }
  if ((byte(3) & has_checksum) != 0) size += 2;
  return bytes.substr(std::min(size, bytes.size()));
}

std::string gunzip(std::string_view packed, size_t most_bytes) {
  const std::string_view deflated = without_gzip_header(packed);
  zlib::inflate_stream stream;
  zlib::z_params progress{.next_in = deflated.data(), .avail_in = deflated.size()};
  std::string plain;
  for (Status status; status != zlib::error::end_of_stream;) {
    const size_t size = progress.total_out;
    plain.resize(std::min((2 * size) + (4 * packed.size()), most_bytes + 1));
    progress.next_out = plain.data() + size;
    progress.avail_out = plain.size() - size;
    stream.write(progress, zlib::Flush::sync, status);
    if (progress.total_out > most_bytes) throw ResponseTooLarge();
    if (status && status != zlib::error::end_of_stream) malformed("its compressed body is damaged");
  }
  plain.resize(progress.total_out);
  return plain;
}

}  // namespace

class ResponseReader::Parser final : public http::basic_parser<false> {
 public:
  Parser(bool is_head, size_t most_body_bytes) {
    eager(true);
    skip(is_head);
    header_limit(largest_head);
    body_limit(is_head ? boost::none : boost::optional<uint64_t>(most_body_bytes));
    response.headers.reserve(512);
  }

  InboundResponse response;
  bool is_gzip = false;

 protected:
  void on_response_impl(int status, Text reason, int /*version*/, Status& /*unused*/) override {
    response.status = status;
    response.reason = reason;
  }

  void on_field_impl(http::field field, Text name, Text value, Status& /*unused*/) override {
    response.headers.append(name).append(": ").append(value).append("\n");
    if (field == http::field::content_encoding) is_gzip = is_one_of(lower_case(value), {"gzip", "x-gzip"});
  }

  size_t on_body_impl(Text bytes, Status& /*unused*/) override {
    response.body += bytes;
    return bytes.size();
  }

  size_t on_chunk_body_impl(uint64_t /*remaining*/, Text bytes, Status& status) override {
    return on_body_impl(bytes, status);
  }

  // NOLINTBEGIN(readability-named-parameter): Beast requires these, and there is nothing to do in them.
  void on_request_impl(http::verb, Text, Text, int, Status&) override {}
  void on_trailer_field_impl(http::field, Text, Text, Status&) override {}
  void on_header_impl(Status&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, Status&) override {}
  void on_chunk_header_impl(uint64_t, Text, Status&) override {}
  void on_finish_impl(Status&) override {}
  // NOLINTEND(readability-named-parameter)
};

ResponseReader::ResponseReader(bool is_head, size_t most_body_bytes)
    : is_head_(is_head),
      most_body_bytes_(most_body_bytes),
      parser_(std::make_unique<Parser>(is_head, most_body_bytes)) {}

ResponseReader::~ResponseReader() = default;

bool ResponseReader::add(std::string_view bytes) {
  if (!unparsed_.empty()) bytes = unparsed_.append(bytes);
  for (Status status; !bytes.empty() && !parser_->is_done() && status != http::error::need_more;) {
    bytes.remove_prefix(parser_->put(boost::asio::const_buffer(bytes.data(), bytes.size()), status));
    if (status == http::error::body_limit) throw ResponseTooLarge();
    if (status && status != http::error::need_more) malformed(status.message());
    // An interim response, such as 103 Early Hints, comes before the real one.
    if (parser_->is_done() && parser_->response.status < 200)
      parser_ = std::make_unique<Parser>(is_head_, most_body_bytes_);
  }
  if (bytes.size() > largest_head) malformed("a line is too long");
  unparsed_ = std::string(bytes);
  return parser_->is_done();
}

void ResponseReader::add_end() {
  Status status = http::error::partial_message;
  if (parser_->is_header_done()) parser_->put_eof(status = {});
  if (status)
    throw Error(ErrorCode::unreachable, "the server closed the connection before it had answered in full");
}

bool ResponseReader::keeps_connection() const {
  return parser_->keep_alive() && unparsed_.empty();
}

InboundResponse ResponseReader::take() {
  InboundResponse response = std::move(parser_->response);
  if (parser_->is_gzip && !response.body.empty()) response.body = gunzip(response.body, most_body_bytes_);
  return response;
}

}  // namespace hone::action
