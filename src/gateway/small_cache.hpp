#pragma once

#include <memory>
#include <string>
#include <unordered_map>

namespace hone::gateway {

// Keeps values up to a total size, and starts afresh when it is full.
template <class Value>
class SmallCache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit SmallCache(size_t most_bytes) : most_bytes_(most_bytes) {}

  Pointer find(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : found->second;
  }

  // `bytes` is roughly what the value holds.
  void add(const std::string& key, Pointer value, size_t bytes) {
    bytes += overhead + key.size();
    if (bytes > most_bytes_ || values_.contains(key)) return;
    if (bytes_ + bytes > most_bytes_) *this = SmallCache(most_bytes_);
    bytes_ += bytes;
    values_.emplace(key, std::move(value));
  }

 private:
  static constexpr size_t overhead = 500;

  size_t most_bytes_;
  size_t bytes_ = 0;
  std::unordered_map<std::string, Pointer> values_;
};

}  // namespace hone::gateway
