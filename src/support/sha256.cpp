#include "support/sha256.hpp"

#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

#include <array>

#include "support/shared_library.hpp"

namespace hone {
namespace {

struct Libsodium {
  SharedLibrary library{"libsodium.so.26"};
  LIBRARY_FUNCTION(crypto_hash_sha256_, init);
  LIBRARY_FUNCTION(crypto_hash_sha256_, update);
  LIBRARY_FUNCTION(crypto_hash_sha256_, final);
  LIBRARY_FUNCTION(sodium_, bin2hex);
};

}  // namespace

std::string sha256_of_parts(std::span<const std::string_view> parts) {
  static const Libsodium sodium;
  crypto_hash_sha256_state state;
  sodium.init(&state);
  for (const std::string_view part : parts) {
    sodium.update(&state, reinterpret_cast<const unsigned char*>(part.data()), part.size());
  }
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  sodium.final(&state, digest.data());
  std::array<char, 2 * crypto_hash_sha256_BYTES + 1> digits{};
  return sodium.bin2hex(digits.data(), digits.size(), digest.data(), digest.size());
}

std::string sha256(std::string_view bytes) {
  return sha256_of_parts({&bytes, 1});
}

}  // namespace hone
