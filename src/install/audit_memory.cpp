#include "install/audit_memory.hpp"

#include "support/cache.hpp"
#include "support/stamp.hpp"
#include "support/text.hpp"

namespace hone::install {
namespace {

constexpr std::string_view section = "audited-1";
constexpr size_t most_remembered = 10'000;

}  // namespace

AuditMemory::AuditMemory() : build_(signature_of(status_of(program_path())) + "\n") {
  const std::string record = cache_get(section, program_path().native()).value_or("");
  if (!record.starts_with(build_)) return;
  for (const std::string_view digest : split(std::string_view(record).substr(build_.size()), " "))
    clean_.emplace_hint(clean_.end(), digest);
}

void AuditMemory::add_clean(const Fingerprints& files) {
  if (clean_.size() >= most_remembered) clean_.clear();
  clean_.insert(digest_of(files));
}

void AuditMemory::save() const {
  cache_put(section, program_path().native(), build_ + join(clean_, " "));
}

}  // namespace hone::install
