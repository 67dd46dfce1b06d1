#include "gateway/search_index.hpp"

#include <cmath>
#include <set>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::gateway {
namespace {

constexpr size_t longest_query = 1000;
constexpr double name_weight = 2;

// Not grammar: it only has to make a plural and its singular the same.
std::string stem_of(std::string word) {
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  if (word.size() > 3 && word.ends_with('e')) word.pop_back();
  if (word.size() > 3 && word.ends_with('y')) word.back() = 'i';
  return word;
}

std::set<std::string> words_of(std::string_view text) {
  std::string spaced;
  for (const char byte : text) {
    if (is_upper(byte) && !spaced.empty() && is_lower(spaced.back())) spaced += ' ';
    spaced += is_alphanumeric(byte) || static_cast<unsigned char>(byte) >= 0x80 ? byte : ' ';
  }
  std::set<std::string> words;
  for (const std::string_view word : split(spaced, " ")) words.insert(stem_of(fold_case(word)));
  // So that GitHub is also github.
  for (const std::string_view word : split(text, " \n.,:;()_-")) words.insert(stem_of(fold_case(word)));
  return words;
}

}  // namespace

void SearchIndex::add(std::string_view name, std::string_view description) {
  const size_t entry = count_++;
  for (const std::string& word : words_of(description)) weights_[word][entry] = 1;
  const std::set<std::string> words = words_of(name);
  // Of two names with the same words in them, the shorter is the closer.
  for (const std::string& word : words)
    weights_[word][entry] = name_weight + 1 / static_cast<double>(words.size());
}

std::vector<size_t> SearchIndex::find(std::string_view query) const {
  std::vector<double> scores(count_);
  for (const std::string& word : words_of(query.substr(0, longest_query))) {
    const auto found = weights_.find(word);
    if (found == weights_.end()) continue;
    const double rarity =
        std::log(1 + static_cast<double>(count_) / static_cast<double>(found->second.size()));
    for (const auto& [entry, weight] : found->second) scores[entry] += weight * rarity;
  }
  std::vector<size_t> entries;
  for (size_t entry = 0; entry < count_; ++entry) {
    if (scores[entry] > 0) entries.push_back(entry);
  }
  std::ranges::stable_sort(entries, std::greater(), [&](size_t entry) { return scores[entry]; });
  return entries;
}

}  // namespace hone::gateway
