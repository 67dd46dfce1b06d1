#pragma once

#include <span>
#include <string>
#include <vector>

#include "install/observer.hpp"
#include "install/snapshot.hpp"
#include "install/source.hpp"

namespace hone::install {

inline constexpr std::string_view build_first_hint =
    "for an action skill, run `hone build` on it, and add the folder that this makes";

// A skill that a source has.
struct Offer {
  std::string name;
  std::string description;
  std::string folder;        // From the top of the source.
  bool is_internal = false;  // Its author hides it from those who do not ask for it by name.
};

// In the order of the `skills` package, which docs/install.md gives. Of two with one name, the first counts.
// Each that is passed over is reported to the observer.
std::vector<Offer> find_offers(Snapshot& snapshot, const Source& source, bool full_depth,
                               const Observer& observer);

// Those that the names mean, whatever their case; "*" means all that are not internal. Throws for a name that
// matches none.
std::vector<Offer> select_offers(std::span<const Offer> offers, std::span<const std::string> names);

// The name of the folder that a skill is installed in. It is always a single, harmless part of a path.
std::string folder_name_of(std::string_view skill_name);

// How to name a file of a source in a message.
std::string shown_path(const Source& source, std::string_view path);

}  // namespace hone::install
