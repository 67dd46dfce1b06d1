#include "lint/collection_check.hpp"
#include "lint/overlap.hpp"

namespace hone::lint::rules {
namespace {

void check_collection(CollectionCheck& check) {
  std::vector<const Listed*> skills;
  std::vector<Described> texts;
  for (const Listed* skill : check.skills) {
    if (skill->description.empty() || !skill->is_offered_to_model) continue;
    skills.push_back(skill);
    texts.push_back({.name = skill->name, .description = skill->description});
  }
  for (const Overlap& overlap :
       find_overlaps(texts, static_cast<double>(check.settings.overlap_percent) / 100)) {
    const Listed& skill = *skills[overlap.later];
    const Listed& other = *skills[overlap.earlier];
    if (skill.name == other.name) continue;
    check.report(skill,
                 {.range = skill.description_range,
                  .message = formatted("the description is {} that of `{}`",
                                       skill.description == other.description ? "the same as" : "much like",
                                       other.place()),
                  .hint = "say in each what sets it apart, or merge the two skills"});
  }
}

}  // namespace

extern const Rule description_overlap = {
    .id = "description-overlap",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "Descriptions so alike that they compete",
    .explanation = R"md(
A model cannot tell which of the two to activate. Words are weighted by how rare they are in the collection. Skills
that share a template but each name their own subject, as in `deploy-python` and `deploy-java`, are not reported.
)md",
    .check_collection = check_collection,
};

}  // namespace hone::lint::rules
