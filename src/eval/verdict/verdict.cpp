#include "eval/verdict/verdict.hpp"

#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

constexpr std::string_view kind_names[] = {"passed", "failed", "undecided"};

}  // namespace

Json verdict_json(const Verdict& verdict) {
  return {{"ok", verdict.kind == Verdict::Kind::passed},
          {"verdict", kind_names[static_cast<size_t>(verdict.kind)]},
          {"message", verdict.message},
          {"hint", verdict.hint}};
}

Json stored_verdict(const Verdict& verdict) {
  Json fields = verdict_json(verdict);
  fields["cases"] = verdict.cases;
  return fields;
}

Verdict parse_verdict(const nlohmann::json& fields) {
  // A name that is not known ends up as the last.
  const auto* name = std::find(std::begin(kind_names), std::end(kind_names) - 1, text_at(fields, "verdict"));
  return {.kind = static_cast<Verdict::Kind>(name - kind_names),
          .message = text_at(fields, "message"),
          .hint = text_at(fields, "hint"),
          .cases = texts_at(fields, "cases")};
}

}  // namespace hone::eval
