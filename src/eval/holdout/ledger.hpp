#pragma once

#include "eval/suite/suite.hpp"

// The record of every use of holdouts by this user, which is kept away from any workspace.
namespace hone::eval {

// It holds the ledger, and the holdouts' trials.
Path holdout_store();

// A use counts if it was of the same suite, or shared a holdout with it. So neither editing the holdouts nor
// moving them starts the count again.
struct HoldoutHistory {
  size_t uses = 0;
  size_t versions = 0;  // Different sets, among those uses.
  // Since the use before.
  size_t added = 0;
  size_t edited = 0;
  size_t removed = 0;

  bool has_changed() const { return added + edited + removed > 0; }
};

HoldoutHistory holdout_history(const Suite& suite);
// The history, this use included.
HoldoutHistory record_holdout_use(const Suite& suite);

}  // namespace hone::eval
