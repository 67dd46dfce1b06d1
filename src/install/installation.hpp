#pragma once

#include "install/audit_memory.hpp"
#include "install/lock.hpp"
#include "install/observer.hpp"
#include "install/receipts.hpp"
#include "support/file_lock.hpp"

namespace hone::install {

// The skills of one scope, held by one hone at a time from reading the lock to writing it.
class Installation {
 public:
  Installation(bool is_global, const Observer& observer);

  // Throws if there is none, for a command that would otherwise succeed in the wrong folder.
  void require_lock_file() const;
  // The name in the lock of the skill that has, or would have, the same folder as `skill`.
  std::optional<std::string> locked_name(std::string_view skill) const;
  // The names in the lock that the words mean: a skill's name, its source, or "*". No words mean all. Throws
  // for a word that means none.
  std::vector<std::string> select(std::span<const std::string> words) const;

 private:
  FolderLock turn_;
  std::map<std::string, std::string> name_by_folder_;

 public:
  const Scope scope;
  Lock lock;
  Receipts receipts;
  AuditMemory audits;
};

}  // namespace hone::install
