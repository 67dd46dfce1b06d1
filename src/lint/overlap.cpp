#include "lint/overlap.hpp"

#include <cmath>
#include <cstdint>
#include <unordered_map>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::lint {
namespace {

constexpr size_t rare_words_paired = 4;
constexpr size_t candidates_per_pair = 4;
constexpr double nearly_equal = 0.85;

// Sorted hashes of a text's words.
using Words = std::vector<uint32_t>;

constexpr uint32_t empty_hash = 2166136261U;
constexpr uint32_t mix(uint32_t hash, char32_t character) {
  return (hash ^ character) * 16777619U;
}

// Scripts that are written without spaces give a word for each pair of characters.
Words words_of(std::string_view text) {
  Words words;
  uint32_t word = empty_hash;
  char32_t previous = 0;
  for (size_t offset = 0; offset < text.size();) {
    const char32_t character = next_character(text, offset);
    const bool is_unspaced = character >= 0x3040 && character < 0xFE00;
    const bool is_letter =
        character < 0x80 ? is_alphanumeric(static_cast<char>(character)) : character < 0x2000;
    if (is_letter) {
      word = mix(
          word, character < 0x80 ? static_cast<char32_t>(to_lower(static_cast<char>(character))) : character);
    } else if (word != empty_hash) {
      words.push_back(std::exchange(word, empty_hash));
    }
    if (is_unspaced && previous != 0) words.push_back(mix(mix(empty_hash, previous), character));
    previous = is_unspaced ? character : 0;
  }
  if (word != empty_hash) words.push_back(word);
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

class Index {
 public:
  explicit Index(std::span<const Described> skills) : skills_(skills), texts_(skills.size()) {
    std::unordered_map<uint32_t, uint32_t> ids;
    for (size_t index = 0; index < skills.size(); ++index) {
      for (const uint32_t word : words_of(skills[index].description)) {
        const auto [id, is_new] = ids.try_emplace(word, static_cast<uint32_t>(terms_.size()));
        if (is_new) terms_.emplace_back();
        ++terms_[id->second].uses;
        texts_[index].terms.push_back(id->second);
      }
    }
    for (Term& term : terms_) term.weight = std::log1p(static_cast<double>(skills.size()) / term.uses);
    for (Text& text : texts_) {
      for (const uint32_t id : text.terms) text.weight += terms_[id].weight;
    }
  }

  // For each text, the earlier ones that share two of its rarest words, or its only shared one.
  std::vector<std::vector<uint32_t>> candidates() const {
    std::vector<std::tuple<uint32_t, uint32_t, uint32_t>> pairs;
    for (uint32_t index = 0; index < texts_.size(); ++index) {
      const std::vector<uint32_t> rare = rarest_shared_terms(texts_[index]);
      for (size_t first = 0; first < rare.size(); ++first) {
        for (size_t second = rare.size() == 1 ? 0 : first + 1; second < rare.size(); ++second) {
          pairs.emplace_back(rare[first], rare[second], index);
        }
      }
    }
    std::ranges::sort(pairs);
    std::vector<std::vector<uint32_t>> found(texts_.size());
    for (size_t at = 1; at < pairs.size(); ++at) {
      const auto [first, second, index] = pairs[at];
      for (size_t back = 1; back <= std::min(at, candidates_per_pair); ++back) {
        const auto [other_first, other_second, other] = pairs[at - back];
        if (other_first != first || other_second != second) break;
        if (std::ranges::count(found[index], other) == 0) found[index].push_back(other);
      }
    }
    return found;
  }

  std::optional<size_t> closest_among(std::span<const uint32_t> candidates, size_t index, double threshold) {
    std::optional<size_t> closest;
    for (const uint32_t id : texts_[index].terms) terms_[id].current_user = index;
    for (const size_t candidate : candidates) {
      const double similarity = similarity_to_current(texts_[candidate], index);
      if (similarity < threshold || subjects_named(candidate, index) > (similarity < nearly_equal ? 0 : 1))
        continue;
      threshold = similarity;
      closest = candidate;
    }
    return closest;
  }

 private:
  struct Term {
    uint32_t uses = 0;
    double weight = 0;
    size_t current_user = SIZE_MAX;
  };
  struct Text {
    std::vector<uint32_t> terms;
    double weight = 0;
  };

  std::vector<uint32_t> rarest_shared_terms(const Text& text) const {
    std::vector<uint32_t> terms = text.terms;
    std::erase_if(terms, [&](uint32_t id) { return terms_[id].uses == 1; });
    const auto count = static_cast<ptrdiff_t>(std::min(terms.size(), rare_words_paired));
    std::ranges::partial_sort(terms, terms.begin() + count, {},
                              [&](uint32_t id) { return std::pair(terms_[id].uses, id); });
    terms.resize(static_cast<size_t>(count));
    return terms;
  }

  double similarity_to_current(const Text& text, size_t current) const {
    double shared = 0;
    for (const uint32_t id : text.terms) shared += terms_[id].current_user == current ? terms_[id].weight : 0;
    return (shared + 1e-9) / (text.weight + texts_[current].weight - shared);
  }

  // How many of the two descriptions have a word of their own skill's name that the other lacks.
  int subjects_named(size_t first, size_t second) const {
    const Words first_words = words_of(skills_[first].description);
    const Words second_words = words_of(skills_[second].description);
    const auto names_subject = [](std::string_view name, const Words& own, const Words& other) {
      return std::ranges::any_of(words_of(name), [&](uint32_t word) {
        return std::ranges::binary_search(own, word) && !std::ranges::binary_search(other, word);
      });
    };
    return (names_subject(skills_[first].name, first_words, second_words) ? 1 : 0) +
           (names_subject(skills_[second].name, second_words, first_words) ? 1 : 0);
  }

  std::span<const Described> skills_;
  std::vector<Text> texts_;
  std::vector<Term> terms_;
};

}  // namespace

std::vector<Overlap> find_overlaps(std::span<const Described> skills, double threshold) {
  Index index(skills);
  const std::vector<std::vector<uint32_t>> candidates = index.candidates();
  std::vector<Overlap> overlaps;
  for (size_t later = 0; later < skills.size(); ++later) {
    if (const auto earlier = index.closest_among(candidates[later], later, threshold)) {
      overlaps.push_back({.earlier = *earlier, .later = later});
    }
  }
  return overlaps;
}

}  // namespace hone::lint
