#include "support/stamp.hpp"

#include "support/cache.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace hone {
namespace {

// Fields that each end in NUL: the recipe's hash, then for each path its role, its signature and itself. Then
// an empty field, and the product.
constexpr std::string_view section = "builds-2";
constexpr std::string_view separator("\0", 1);

bool may_change_unnoticed(const FileStatus& status, int64_t started) {
  // A time in whole seconds is from a file system that rounds down by up to two.
  constexpr int64_t second = 1'000'000'000;
  return status.changed + (status.changed % second == 0 ? 2 * second : 0) >= started;
}

}  // namespace

std::string signature_of(const FileStatus& status) {
  return formatted("{}:{}:{}", status.size, status.inode, status.changed);
}

const std::string& program_signature() {
  static const std::string signature = signature_of(status_of(program_path()));
  return signature;
}

Stamp::Stamp(std::string place, std::string_view recipe)
    : place_(std::move(place)), recipe_hash_(quick_hash(recipe)) {}

std::optional<Stamp::Current> Stamp::current() const {
  std::string record = cache_get(section, place_).value_or("");
  const size_t end = record.find(std::string_view("\0\0", 2));
  const std::vector<std::string_view> fields = split(std::string_view(record).substr(0, end), separator);
  if (end == std::string::npos || fields.empty() || fields[0] != recipe_hash_) return std::nullopt;
  std::vector<std::string> sources;
  for (size_t index = 1; index + 2 < fields.size(); index += 3) {
    std::string path(fields[index + 2]);
    if (signature_of(status_of(path)) != fields[index + 1]) return std::nullopt;
    if (fields[index] == "source") sources.push_back(std::move(path));
  }
  return Current{.sources = std::move(sources), .product = std::move(record.erase(0, end + 2))};
}

void Stamp::save(std::span<const std::string> sources, std::span<const std::string> outputs, int64_t started,
                 std::string_view product) const {
  std::string record = recipe_hash_ + '\0';
  const auto add = [&](std::string_view role, const std::string& path, const FileStatus& status) {
    record += formatted("{1}{0}{2}{0}{3}{0}", separator, role, signature_of(status), path);
  };
  for (const std::string& path : sources) {
    const FileStatus status = status_of(path);
    if (may_change_unnoticed(status, started)) return;
    add("source", path, status);
  }
  for (const std::string& path : outputs) add("output", path, status_of(path));
  cache_put(section, place_, record.append(separator).append(product));
}

}  // namespace hone
