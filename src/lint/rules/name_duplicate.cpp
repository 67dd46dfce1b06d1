#include <unordered_map>

#include "lint/collection_check.hpp"
#include "support/secrets.hpp"

namespace hone::lint::rules {
namespace {

void check_collection(CollectionCheck& check) {
  std::unordered_map<std::string_view, const Listed*> first_with_name;
  for (const Listed* skill : check.skills) {
    const auto [first, is_new] = first_with_name.try_emplace(skill->name, skill);
    if (is_new || skill->name.empty()) continue;
    check.report(*skill, {.range = skill->name_range,
                          .message = formatted("the skill in `{}` is also named `{}`", first->second->place(),
                                               shortened(skill->name)),
                          .hint = "rename one of them, or remove one"});
  }
}

}  // namespace

extern const Rule name_duplicate = {
    .id = "name-duplicate",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "Two skills of one collection with the same name",
    .explanation = R"md(
A host loads only one of them, and says nothing. A collection is everything under one folder named `skills`, or else
under the folder that you gave, so mirrors and translations in other folders are not compared.
)md",
    .check_collection = check_collection,
};

}  // namespace hone::lint::rules
