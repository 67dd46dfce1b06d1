#include "action/tls_session.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <array>

#include "action/ip_address.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/http.hpp"
#include "support/shared_library.hpp"

namespace hone::action {
namespace {

struct Libssl {
  SharedLibrary library{"libssl.so.3"};
  LIBRARY_FUNCTION(TLS_, client_method);
  LIBRARY_FUNCTION(SSL_, CTX_new);
  LIBRARY_FUNCTION(SSL_, CTX_ctrl);
  LIBRARY_FUNCTION(SSL_, CTX_set_verify);
  LIBRARY_FUNCTION(SSL_, CTX_load_verify_file);
  decltype(SSL_new)* new_session = library.function<decltype(SSL_new)>("SSL_new");
  LIBRARY_FUNCTION(SSL_, free);
  LIBRARY_FUNCTION(SSL_, ctrl);
  LIBRARY_FUNCTION(SSL_, set1_host);
  LIBRARY_FUNCTION(SSL_, set_bio);
  LIBRARY_FUNCTION(SSL_, get_rbio);
  LIBRARY_FUNCTION(SSL_, get_wbio);
  LIBRARY_FUNCTION(SSL_, set_connect_state);
  LIBRARY_FUNCTION(SSL_, is_init_finished);
  LIBRARY_FUNCTION(SSL_, read_ex);
  LIBRARY_FUNCTION(SSL_, write_ex);
  LIBRARY_FUNCTION(SSL_, get_error);
  LIBRARY_FUNCTION(SSL_, get_verify_result);
  LIBRARY_FUNCTION(X509_, verify_cert_error_string);
  LIBRARY_FUNCTION(ERR_, clear_error);
  LIBRARY_FUNCTION(ERR_, peek_error);
  LIBRARY_FUNCTION(ERR_, reason_error_string);
  decltype(BIO_new)* new_buffer = library.function<decltype(BIO_new)>("BIO_new");
  LIBRARY_FUNCTION(BIO_, s_mem);
  LIBRARY_FUNCTION(BIO_, read);
  LIBRARY_FUNCTION(BIO_, write);
  LIBRARY_FUNCTION(BIO_, ctrl_pending);
};

const Libssl& ssl() {
  static const Libssl functions;
  return functions;
}

SSL_CTX* make_context() {
  SSL_CTX* context = ssl().CTX_new(ssl().client_method());
  if (context == nullptr) throw Error(ErrorCode::internal, "OpenSSL cannot start");
  ssl().CTX_ctrl(context, SSL_CTRL_SET_MIN_PROTO_VERSION, TLS1_2_VERSION, nullptr);
  ssl().CTX_ctrl(context, SSL_CTRL_MODE, SSL_MODE_RELEASE_BUFFERS, nullptr);
  ssl().CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  // If this fails, so does every certificate, with advice that fits.
  ssl().CTX_load_verify_file(context, certificates_file().c_str());
  return context;
}

}  // namespace

TlsSession::TlsSession(const std::string& host) {
  static SSL_CTX* const context = make_context();
  session_.reset(ssl().new_session(context), ssl().free);
  std::string name = host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
  if (!session_ || ssl().set1_host(session_.get(), name.c_str()) != 1)
    throw Error(ErrorCode::internal, "OpenSSL cannot start a session");
  if (!IpAddress::parse(host))
    ssl().ctrl(session_.get(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
  ssl().set_bio(session_.get(), ssl().new_buffer(ssl().s_mem()), ssl().new_buffer(ssl().s_mem()));
  ssl().set_connect_state(session_.get());
}

void TlsSession::send(std::string_view plain) {
  unsent_ += plain;
  std::string unasked;
  advance(unasked);
}

std::string TlsSession::receive(std::string_view encrypted) {
  ssl().write(ssl().get_rbio(session_.get()), encrypted.data(), static_cast<int>(encrypted.size()));
  std::string plain;
  advance(plain);
  return plain;
}

std::string TlsSession::take_output() {
  BIO* output = ssl().get_wbio(session_.get());
  std::string bytes(ssl().ctrl_pending(output), '\0');
  ssl().read(output, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

// Reading also drives the handshake.
void TlsSession::advance(std::string& plain) {
  ssl().clear_error();
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  size_t size = 0;
  while (ssl().read_ex(session_.get(), record.data(), record.size(), &size) == 1)
    plain.append(record.data(), size);
  check(0);
  if (unsent_.empty() || ssl().is_init_finished(session_.get()) == 0) return;
  check(ssl().write_ex(session_.get(), unsent_.data(), unsent_.size(), &size));
  unsent_ = {};
}

void TlsSession::check(int status) const {
  const int error = ssl().get_error(session_.get(), status);
  if (error == SSL_ERROR_NONE || error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN) return;
  if (const long verdict = ssl().get_verify_result(session_.get()); verdict != X509_V_OK) {
    throw Error(
        ErrorCode::unreachable,
        formatted("its certificate is not trusted ({}); to trust a private authority, set SSL_CERT_FILE",
                  ssl().verify_cert_error_string(verdict)));
  }
  const char* reason = ssl().reason_error_string(ssl().peek_error());
  throw Error(ErrorCode::unreachable,
              formatted("TLS failed: {}", reason != nullptr ? reason : "no reason is known"));
}

}  // namespace hone::action
