#include "support/sha256.hpp"

// OpenSSL's rather than libsodium's, because it uses the processor's SHA instructions. These calls, unlike
// their successors, need no providers or configuration loaded first.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <array>

#include "support/shared_library.hpp"

namespace hone {
namespace {

struct Libcrypto {
  SharedLibrary library{"libcrypto.so.3"};
  LIBRARY_FUNCTION(SHA256_, Init);
  LIBRARY_FUNCTION(SHA256_, Update);
  LIBRARY_FUNCTION(SHA256_, Final);
};

}  // namespace

std::string sha256_of_parts(std::span<const std::string_view> parts) {
  static const Libcrypto crypto;
  SHA256_CTX state;
  crypto.Init(&state);
  for (const std::string_view part : parts) crypto.Update(&state, part.data(), part.size());
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  crypto.Final(digest.data(), &state);
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest) text.append({digits[byte / 16], digits[byte % 16]});
  return text;
}

std::string sha256(std::string_view bytes) {
  return sha256_of_parts({&bytes, 1});
}

}  // namespace hone
