#include "gateway/http_server.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <unordered_set>

#include "gateway/limits.hpp"
#include "support/deadline.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::gateway {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Failure = boost::system::error_code;
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

constexpr std::chrono::seconds lingering_time{2};
constexpr std::chrono::seconds heartbeat_time{25};
constexpr Deadline never = Deadline::max();

// Each call in flight may need a second descriptor, for its own request.
size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 4 * most_connections));
  setrlimit(RLIMIT_NOFILE, &limit);
  return std::min<size_t>(most_connections, limit.rlim_cur / 2);
}

// Asio leaves this undone, and a child would then hold the socket open.
void keep_from_children(int descriptor) {
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

Tcp::endpoint endpoint_of(const std::string& address, uint16_t port) {
  Failure failure;
  const asio::ip::address parsed =
      asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, failure);
  if (failure) {
    throw Error(ErrorCode::usage, formatted("`{}` is not an IP address", address),
                "give one of this machine's addresses, or 0.0.0.0 for all of them");
  }
  return {parsed, port};
}

// Nothing if the client has simply gone.
std::optional<Response> response_to(Failure failure) {
  if (failure == http::error::body_limit)
    return error_response(413, formatted("The body is over {}", size_text(most_body_bytes)));
  if (failure == http::error::header_limit || failure == http::error::buffer_overflow)
    return error_response(431, formatted("The headers are over {}", size_text(most_header_bytes)));
  const bool is_malformed = failure.category() == make_error_code(http::error::bad_method).category() &&
                            failure != http::error::end_of_stream && failure != http::error::partial_message;
  return is_malformed ? std::optional(error_response(400, "The request is not HTTP/1.1")) : std::nullopt;
}

std::string head_of(const Response& response, bool keeps_alive) {
  const std::string_view reason = obsolete_reason(http::int_to_status(response.status));
  std::string head =
      formatted("HTTP/1.1 {} {}\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n{}",
                response.status, reason, response.headers);
  if (!response.body.empty()) head.append("Content-Type: ").append(response.type).append("\r\n");
  if (!response.announcement)
    head.append("Content-Length: ").append(std::to_string(response.body.size())).append("\r\n");
  return head.append(keeps_alive ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n");
}

}  // namespace

// What connections share. Each holds it, as the loop may hold them for longer than the server lasts.
class HttpServer::Listener : public std::enable_shared_from_this<Listener> {
 public:
  explicit Listener(asio::io_context& context) : acceptor(context), timer_(context) {}

  void accept();
  void keep_time();

  asio::basic_socket_acceptor<Tcp, asio::io_context::executor_type> acceptor;
  Admit admit;
  std::unordered_set<Connection*> connections;
  size_t held_bytes = 0;
  size_t streams = 0;

 private:
  bool make_room();

  asio::steady_timer timer_;
  size_t capacity_ = raise_descriptor_limit();
  bool is_paused_ = false;
};

// It lives for as long as a read, a write or an endpoint is waiting on it.
class HttpServer::Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(std::shared_ptr<Listener> listener, Socket socket)
      : listener_(std::move(listener)), socket_(std::move(socket)) {
    listener_->connections.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  ~Connection() {
    listener_->connections.erase(this);
    hold(0);
    if (announcement_) --listener_->streams;
  }

  // When the client's time to do its part runs out.
  Deadline deadline() const { return deadline_; }
  bool is_being_answered() const { return endpoint_ && !announcement_; }

  void read_head(std::chrono::seconds time) {
    deadline_ = deadline_in(time);
    endpoint_ = nullptr;
    parser_.emplace();
    parser_->header_limit(most_header_bytes);
    parser_->body_limit(most_body_bytes);
    http::async_read_header(socket_, input_, *parser_, then(&Connection::admit));
  }

  void announce() {
    if (announcement_) add_to_stream(*announcement_);
  }

  void check_time(Deadline now) {
    if (now > deadline_) return close();
    // A comment, so that proxies do not take the stream for dead.
    if (now > next_heartbeat_) add_to_stream(":\n\n");
  }

  void close() {
    deadline_ = never;
    Failure ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  // A completion handler that goes on with `step`, unless the operation failed.
  struct Continuation {
    std::shared_ptr<Connection> connection;
    void (Connection::*step)();

    void operator()(Failure failure, size_t /*bytes*/) const {
      if (!failure) return (*connection.*step)();
      if (std::optional<Response> response = response_to(failure))
        return connection->respond(std::move(*response));
      connection->close();
    }
  };

  Continuation then(void (Connection::*step)()) { return {.connection = shared_from_this(), .step = step}; }

  void hold(size_t bytes) { listener_->held_bytes += bytes - std::exchange(held_bytes_, bytes); }

  void admit() {
    const auto& message = parser_->get();
    const std::string_view target = message.target();
    request_.method =
        message.method() == http::verb::head ? "GET" : std::string_view(message.method_string());
    request_.path = target.substr(0, target.find('?'));
    request_.headers.clear();
    for (const auto& field : message) request_.headers.emplace_back(field.name_string(), field.value());

    Admission admission = listener_->admit(request_);
    if (auto* refusal = std::get_if<Response>(&admission)) return respond(std::move(*refusal));
    const bool is_small = !parser_->chunked() && parser_->content_length().value_or(0) <= small_body_bytes;
    if (!is_small && listener_->held_bytes > most_held_bytes)
      return respond(error_response(503, "Too many large requests are in flight", retry_soon));

    endpoint_ = std::get<Endpoint>(std::move(admission));
    hold(parser_->content_length().value_or(0));
    deadline_ = deadline_in(transfer_time);
    if (parser_->is_done()) return dispatch();
    if (request_.header("Expect").empty()) return read_body();
    constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(go_on), then(&Connection::read_body));
  }

  void read_body() { http::async_read(socket_, input_, *parser_, then(&Connection::dispatch)); }

  void dispatch() {
    const std::string body = std::move(parser_->get().body());
    request_.body = body;
    hold(body.size());
    deadline_ = never;
    endpoint_(request_,
              [self = shared_from_this()](Response response) { self->respond(std::move(response)); });
  }

  void respond(Response response) {
    hold(0);
    if (response.announcement && listener_->streams >= most_streams)
      response = error_response(503, "Too many streams are open", retry_soon);
    const bool keeps_alive = parser_->is_done() && parser_->keep_alive() && !response.announcement &&
                             listener_->acceptor.is_open();
    output_ = head_of(response, keeps_alive);
    if (parser_->get().method() != http::verb::head) output_ += response.body;
    if (!response.announcement) return write(keeps_alive ? &Connection::read_next : &Connection::linger);
    announcement_ = std::move(response.announcement);
    ++listener_->streams;
    write(&Connection::rest_stream);
    discard_input();
  }

  void write(void (Connection::*step)()) {
    deadline_ = deadline_in(transfer_time);
    asio::async_write(socket_, asio::buffer(output_), then(step));
  }

  void read_next() {
    std::string().swap(output_);
    if (!listener_->acceptor.is_open()) return close();
    read_head(endpoint_ ? idle_time : header_time);
  }

  // Closing with input unread would reset the connection, and the client might never see the response.
  void linger() {
    endpoint_ = nullptr;
    deadline_ = deadline_in(lingering_time);
    Failure ignored;
    std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
    discard_input();
  }

  void discard_input() {
    input_.clear();
    socket_.async_read_some(input_.prepare(most_header_bytes), then(&Connection::discard_input));
  }

  void add_to_stream(std::string_view text) {
    unsent_ += text;
    if (output_.empty()) rest_stream();
  }

  void rest_stream() {
    deadline_ = never;
    next_heartbeat_ = deadline_in(heartbeat_time);
    output_ = std::exchange(unsent_, {});
    if (!output_.empty()) write(&Connection::rest_stream);
  }

  std::shared_ptr<Listener> listener_;
  Socket socket_;
  Deadline deadline_ = never;
  boost::beast::flat_buffer input_{4 * most_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  Endpoint endpoint_;  // Set from a request's admission until its response is written.
  size_t held_bytes_ = 0;
  std::string output_;
  // For a response that stays open.
  std::optional<std::string> announcement_;
  std::string unsent_;
  Deadline next_heartbeat_ = never;
};

void HttpServer::Listener::accept() {
  acceptor.async_accept([self = shared_from_this()](Failure failure, Socket socket) {
    if (!self->acceptor.is_open()) return;
    // For want of descriptors or memory, so trying again at once would spin.
    self->is_paused_ = failure.failed();
    if (self->is_paused_) return;
    self->accept();
    if (self->connections.size() >= self->capacity_ && !self->make_room()) return;
    keep_from_children(socket.native_handle());
    std::ignore = socket.set_option(Tcp::no_delay(true), failure);
    std::make_shared<Connection>(self, std::move(socket))->read_head(header_time);
  });
}

bool HttpServer::Listener::make_room() {
  Connection* slowest = std::ranges::min(connections, {}, &Connection::deadline);
  if (slowest->deadline() == never) return false;
  slowest->close();
  return true;
}

// One timer for all, which costs less than setting one for each read and write.
void HttpServer::Listener::keep_time() {
  timer_.expires_after(std::chrono::seconds(1));
  timer_.async_wait([self = shared_from_this()](Failure /*never_cancelled*/) {
    const Deadline now = Deadline::clock::now();
    for (Connection* connection : self->connections) connection->check_time(now);
    if (std::exchange(self->is_paused_, false)) self->accept();
    self->keep_time();
  });
}

HttpServer::HttpServer(EventLoop& loop, const std::string& address, uint16_t port)
    : listener_(std::make_shared<Listener>(loop.context())) {
  try {
    listener_->acceptor = {loop.context().get_executor(), endpoint_of(address, port)};
    // The default queue holds 128, and a client that finds it full tries again only after a second.
    listener_->acceptor.listen(most_connections);
    keep_from_children(listener_->acceptor.native_handle());
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::io,
                formatted("cannot listen on port {} of {}: {}", port, address, error.code().message()),
                "choose another with --port or --host");
  }
}

std::string HttpServer::url() const {
  const Tcp::endpoint endpoint = listener_->acceptor.local_endpoint();
  const std::string host = endpoint.address().is_unspecified() ? "127.0.0.1" : endpoint.address().to_string();
  return formatted("http://{}:{}", contains(host, ":") ? formatted("[{}]", host) : host, endpoint.port());
}

bool HttpServer::is_on_loopback() const {
  return listener_->acceptor.local_endpoint().address().is_loopback();
}

void HttpServer::start(Admit admit) {
  listener_->admit = std::move(admit);
  listener_->accept();
  listener_->keep_time();
}

void HttpServer::announce() {
  for (Connection* connection : listener_->connections) connection->announce();
}

void HttpServer::stop() {
  listener_->acceptor.close();
  for (Connection* connection : listener_->connections) {
    if (!connection->is_being_answered()) connection->close();
  }
}

bool HttpServer::is_answering() const {
  return std::ranges::any_of(listener_->connections, &Connection::is_being_answered);
}

}  // namespace hone::gateway
