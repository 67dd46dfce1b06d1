#pragma once

#include <optional>

#include "action/dialer.hpp"
#include "action/http_request.hpp"
#include "action/http_response.hpp"
#include "action/tls_session.hpp"

namespace hone::action {

using HttpOutcome = std::variant<InboundResponse, RequestError>;

// Carries requests to one origin, one at a time. It dials when it has to.
class HttpConnection {
 public:
  using Handler = std::function<void(HttpOutcome)>;

  HttpConnection(Dialer& dialer, const Limits& limits) : dialer_(dialer), limits_(limits) {}

  // `done` is called later, and may destroy the connection.
  void send(OutboundRequest request, Handler done);

  bool is_open() const { return static_cast<bool>(socket_); }
  const Origin& origin() const { return request_.origin; }
  size_t bytes_held() const { return request_.bytes.size() + received_; }

 private:
  void dial();
  void open(io::Socket socket);
  void write_request();
  std::optional<InboundResponse> receive(std::string_view bytes);
  std::optional<InboundResponse> receive_end();
  void close();
  void advance(const std::function<std::optional<InboundResponse>()>& step);
  void finish(HttpOutcome outcome);

  Dialer& dialer_;
  const Limits& limits_;
  std::shared_ptr<Dialer::Attempt> attempt_;
  io::Socket socket_;
  std::optional<TlsSession> tls_;

  OutboundRequest request_;
  Handler done_;
  std::optional<ResponseReader> reader_;
  size_t received_ = 0;
  bool is_reused_ = false;
};

}  // namespace hone::action
