#include "action/http_connection.hpp"

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::action {

void HttpConnection::send(OutboundRequest request, Handler done) {
  request_ = std::move(request);
  done_ = std::move(done);
  reader_.emplace(request_.is_head, limits_.body_bytes);
  if (!socket_) return dial();
  is_reused_ = true;
  try {
    write_request();
  } catch (const Error&) {
    dial();
  }
}

void HttpConnection::dial() {
  close();
  is_reused_ = false;
  attempt_ = dialer_.dial(origin().endpoint, [this](Dialer::Outcome outcome) {
    attempt_.reset();
    if (auto* error = std::get_if<RequestError>(&outcome)) return finish(std::move(*error));
    advance([&] {
      open(std::get<io::Socket>(std::move(outcome)));
      return std::nullopt;
    });
  });
}

void HttpConnection::open(io::Socket socket) {
  socket_ = std::move(socket);
  socket_.read({.data = [this](std::string_view bytes) { advance([&] { return receive(bytes); }); },
                .closed = [this] { advance([this] { return receive_end(); }); }});
  if (origin().is_secure) tls_.emplace(origin().endpoint.host);
  write_request();
}

void HttpConnection::write_request() {
  if (tls_) tls_->send(request_.bytes);
  socket_.outbox() += tls_ ? tls_->take_output() : request_.bytes;
}

std::optional<InboundResponse> HttpConnection::receive(std::string_view bytes) {
  std::string plain;
  if (tls_) {
    bytes = plain = tls_->receive(bytes);
    if (const std::string output = tls_->take_output(); !output.empty()) socket_.outbox() += output;
  }
  if (bytes.empty()) return std::nullopt;
  if (!done_) throw Error(ErrorCode::unreachable, "the server sent what was not asked for");
  received_ += bytes.size();
  if (!reader_->add(bytes)) return std::nullopt;
  // If the server answered before it had read all, the rest would pass for the start of the next request.
  if (!reader_->keeps_connection() || socket_.unsent() > 0) close();
  return reader_->take();
}

std::optional<InboundResponse> HttpConnection::receive_end() {
  close();
  if (!done_) return std::nullopt;
  // A server may close an idle connection just as a request is on its way.
  if (is_reused_ && received_ == 0 && request_.only_reads) {
    dial();
    return std::nullopt;
  }
  reader_->add_end();
  return reader_->take();
}

void HttpConnection::close() {
  socket_ = {};
  tls_.reset();
}

void HttpConnection::advance(const std::function<std::optional<InboundResponse>()>& step) {
  std::optional<HttpOutcome> outcome;
  try {
    outcome = step();
  } catch (const ResponseTooLarge&) {
    const Failure failure = size_failure("the response", limits_);
    outcome = RequestError{.code = failure.code, .message = failure.message};
  } catch (const Error& error) {
    outcome = RequestError{.message = formatted("{}: {}", origin().endpoint.text(), error.what())};
  }
  if (outcome) finish(std::move(*outcome));
}

void HttpConnection::finish(HttpOutcome outcome) {
  if (std::holds_alternative<RequestError>(outcome)) close();
  reader_.reset();
  received_ = 0;
  std::string().swap(request_.bytes);
  if (done_) std::exchange(done_, nullptr)(std::move(outcome));
}

}  // namespace hone::action
