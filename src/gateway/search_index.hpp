#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hone::gateway {

// Finds entries by the words of their names and descriptions. Rare words count for most, and words of a name
// for more than those of a description.
class SearchIndex {
 public:
  // Entries are numbered from zero, in the order added.
  void add(std::string_view name, std::string_view description);

  // The entries that have any of the words, best first.
  std::vector<size_t> find(std::string_view query) const;

 private:
  size_t count_ = 0;
  // For each word, the entries that have it and its weight in each.
  std::map<std::string, std::map<size_t, double>> weights_;
};

}  // namespace hone::gateway
