#include "lint/check.hpp"
#include "lint/required_field.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  require_text(check, "description", Flaw::no_description,
               "say in `description` what the skill does and when to use it");
}

}  // namespace

extern const Rule description_required = {
    .id = "description-required",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "A missing or empty `description`",
    .explanation = R"md(
The description is all that a model sees when it chooses a skill. Most hosts drop a skill without one.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
