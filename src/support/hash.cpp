#include "support/hash.hpp"

#include <xxhash.h>

#include "support/format.hpp"

namespace hone {

std::string quick_hash(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return formatted("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace hone
