#pragma once

#include <set>
#include <string>

#include "install/fingerprints.hpp"

namespace hone::install {

// The skills in which this very build of hone has found nothing serious, by content. Auditing is most of the
// work of installing from the cache.
class AuditMemory {
 public:
  AuditMemory();

  bool is_clean(const Fingerprints& files) const { return clean_.contains(digest_of(files)); }
  void add_clean(const Fingerprints& files);
  void save() const;

 private:
  std::string build_;
  std::set<std::string, std::less<>> clean_;
};

}  // namespace hone::install
