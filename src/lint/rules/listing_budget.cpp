#include "lint/collection_check.hpp"
#include "support/unicode.hpp"

namespace hone::lint::rules {
namespace {

struct Overflow {
  const Listed* first = nullptr;
  size_t characters = 0;
  size_t skills = 0;
};

Overflow measure(std::span<const Listed* const> skills, const Listing& listing, size_t budget) {
  Overflow overflow;
  for (const Listed* skill : skills) {
    if (!skill->is_offered_to_model) continue;
    overflow.characters += skill->name.size() +
                           std::min(character_count(skill->description), listing.description_cut) +
                           listing.overhead;
    ++overflow.skills;
    if (overflow.characters > budget && overflow.first == nullptr) overflow.first = skill;
  }
  return overflow;
}

void check_collection(CollectionCheck& check) {
  const Settings& settings = check.settings;
  for (const Host& host : hosts()) {
    const bool is_wanted = settings.targets.empty() || std::ranges::count(settings.targets, &host) > 0;
    if (host.listing.budget == 0 || !is_wanted) continue;
    const size_t budget = settings.listing_characters > 0 ? settings.listing_characters : host.listing.budget;
    const Overflow overflow = measure(check.skills, host.listing, budget);
    if (overflow.first == nullptr) continue;
    check.report(
        *overflow.first,
        {.range = overflow.first->description_range,
         .message =
             formatted("installed together, these {} skills need {} characters of {}'s listing budget of {}",
                       with_separators(overflow.skills), with_separators(overflow.characters), host.id,
                       with_separators(budget)),
         .hint = "shorten descriptions, split the set, or set `disable-model-invocation: true` on some"});
    return;
  }
}

}  // namespace

extern const Rule listing_budget = {
    .id = "listing-budget",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "More descriptions than fit in a host's listing",
    .explanation = R"md(
Hosts put every skill's name and description in the model's context, up to a budget, and shorten or drop what does
not fit. Claude Code allows 1% of the context window and Codex 2%; hone uses the 8,000 characters that both fall back
on, and VS Code's 15,000. It is reported once for a collection, at the first skill that does not fit.
)md",
    .check_collection = check_collection,
};

}  // namespace hone::lint::rules
