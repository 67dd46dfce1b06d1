#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "action/call.hpp"
#include "action/load.hpp"
#include "action/reach.hpp"

namespace hone::action {

// All that one worker is trusted with.
struct Access {
  std::string skill;
  Credentials credentials;
  std::vector<std::string> secrets;  // The values that must not be shown.
  Reach reach;

  // That of its browser page, which with no secrets to lose may go to any public address.
  Reach browsing_reach() const;
  bool operator==(const Access&) const = default;
};

// With the credentials that came with the call, or else the user's own. Throws an Error, which names what is
// missing or withheld and the command that mends it.
Access access_for(const LoadedSkill& skill, const std::optional<Credentials>& supplied);

// Changes whenever the vault or the allowed hosts do.
class AccessStamp {
 public:
  static AccessStamp now();
  bool operator==(const AccessStamp&) const = default;

 private:
  std::array<std::pair<uint64_t, int64_t>, 2> files_{};
};

}  // namespace hone::action
