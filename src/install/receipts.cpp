#include "install/receipts.hpp"

#include "support/cache.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

namespace hone::install {
namespace {

constexpr std::string_view section = "installed-1";
constexpr size_t most_per_folder = 4;

}  // namespace

Receipts::Receipts(const Path& lock_file) : key_(lock_file) {
  const std::string text = cache_get(section, key_).value_or("");
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line, " ");
    if (!words.empty()) digests_[std::string(words[0])] = {words.begin() + 1, words.end()};
  }
}

bool Receipts::knows(const Path& place) const {
  return digests_.contains(quick_hash(place.native()));
}

bool Receipts::has(const Path& folder, const Fingerprints& files) const {
  const auto found = digests_.find(quick_hash(folder.native()));
  return found != digests_.end() && is_one_of(digest_of(files), found->second);
}

void Receipts::add(const Path& folder, const Fingerprints& files) {
  std::vector<std::string>& digests = digests_[quick_hash(folder.native())];
  const std::string digest = digest_of(files);
  std::erase(digests, digest);
  digests.push_back(digest);
  if (digests.size() > most_per_folder) digests.erase(digests.begin());
}

void Receipts::forget(const Path& folder) {
  digests_.erase(quick_hash(folder.native()));
}

void Receipts::save() const {
  std::string text;
  for (const auto& [folder, digests] : digests_) text += folder + " " + join(digests, " ") + "\n";
  cache_put(section, key_, text);
}

}  // namespace hone::install
