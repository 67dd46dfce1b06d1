#include "support/cache.hpp"

#include <fcntl.h>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"

namespace hone {
namespace {

// A record is the hash of its value, then the value, so one torn by a crash or a second writer is noticed.
constexpr size_t hash_size = 32;

Path record_path(std::string_view section, std::string_view key) {
  return cache_folder() / section / quick_hash(key);
}

}  // namespace

std::optional<std::string> cache_get(std::string_view section, std::string_view key) {
  const Path path = record_path(section, key);
  if (status_of(path).size < hash_size) return std::nullopt;
  try {
    const std::string record = read_file(path);
    std::string value = record.substr(std::min(hash_size, record.size()));
    if (record.starts_with(quick_hash(value))) return value;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void cache_put(std::string_view section, std::string_view key, std::string_view value) {
  const Path path = record_path(section, key);
  const auto open_record = [&] {
    return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600));
  };
  Descriptor file = open_record();
  if (std::error_code ignored; !file) {
    std::filesystem::create_directories(path.parent_path(), ignored);
    file = open_record();
  }
  const std::string record = quick_hash(value).append(value);
  if (file && write_all(file.get(), record))
    std::ignore = ftruncate(file.get(), static_cast<off_t>(record.size()));
}

}  // namespace hone
