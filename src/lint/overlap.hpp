#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace hone::lint {

struct Described {
  std::string_view name;
  std::string_view description;
};

struct Overlap {
  size_t earlier;
  size_t later;
};

// For each description, the most similar earlier one, if their weighted Jaccard similarity reaches
// `threshold`. Takes linear time: each is compared only with a few others that share its rarest words.
std::vector<Overlap> find_overlaps(std::span<const Described> skills, double threshold);

}  // namespace hone::lint
