#include "gateway/graphql_planner.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::gateway {
namespace {

constexpr script::Allowance allowance = {.time = std::chrono::seconds(20), .more_bytes = 256'000'000};

// In the order of Selection::Kind.
constexpr std::array<std::string_view, 9> kind_names = {"String", "Int",  "Long",   "Float",   "Boolean",
                                                        "JSON",   "list", "object", "constant"};

// As `Skill[]` of graphql/host.ts.
std::string skills_text(const Catalogue& catalogue) {
  Json skills = Json::array();
  for (const ServedSkill& skill : catalogue.skills) {
    Json actions = Json::array();
    for (const ServedAction& served : skill.actions) {
      const action::Action& action = *served.definition;
      actions.push_back({{"name", action.name},
                         {"field", served.field},
                         {"description", action.description},
                         {"isQuery", action.effect != action::Effect::write},
                         {"isMutation", action.effect != action::Effect::read},
                         {"params", action.params},
                         {"returns", action.returns}});
    }
    skills.push_back({{"name", skill.name()},
                      {"title", skill.title()},
                      {"description", skill.description()},
                      {"actions", std::move(actions)}});
  }
  return wire_text(skills);
}

Selection read_selection(const Json& entry) {
  const auto kind = std::ranges::find(kind_names, view_at(entry, "kind")) - kind_names.begin();
  Selection selection{.key = std::string(view_at(entry, "key")),
                      .property = std::string(view_at(entry, "property")),
                      .kind = static_cast<Selection::Kind>(kind)};
  for (const Json& part : value_at(entry, "parts")) selection.parts.push_back(read_selection(part));
  return selection;
}

// `answer` is a `Plan` of graphql/plan.ts.
Plan read_plan(const script::Value& answer) {
  Plan plan{.status = static_cast<unsigned>(answer.get("status").number()),
            .response = answer.get("response").text()};
  plan.bytes = plan.response.size();
  if (!plan.response.empty()) return plan;

  const std::string text = answer.get("work").text();
  const Json work = parse_ordered_json(text);
  plan.bytes = 3 * text.size();
  plan.is_serial = work.at("isSerial");
  work.at("errors").get_to(plan.errors);
  for (const Json& field : work.at("fields")) plan.fields.push_back(read_selection(field));
  for (const Json& call : work.at("calls")) {
    plan.calls.push_back({.skill = call.at("skill"),
                          .action = call.at("action"),
                          .params = call.at("params"),
                          .locations = call.at("locations")});
  }
  return plan;
}

}  // namespace

GraphqlPlanner::GraphqlPlanner() {
  using Arguments = std::span<const script::Value>;
  const script::Value host = context_.object();
  host.set("skills",
           context_.function(0, [this](Arguments) { return context_.parse_json(skills_text(*catalogue_)); }));
  host.set("doc", context_.function(1, [this](Arguments arguments) {
    return context_.string(catalogue_->find(arguments[0].text())->doc());
  }));
  host.set("reportClash", context_.function(1, [this](Arguments arguments) {
    clashes_.push_back(arguments[0].text());
    return script::Value();
  }));
  plan_ = context_.load_library("graphql", host).get("plan");
}

Plan GraphqlPlanner::plan(const Catalogue& catalogue, std::string_view request) try {
  catalogue_ = &catalogue;
  context_.allow(allowance);
  return read_plan(plan_.call({context_.number(static_cast<double>(catalogue.generation)),
                               context_.string(catalogue.grants), context_.string(request)}));
} catch (const std::exception& error) {
  const bool is_overrun = context_.overrun() != script::Overrun::none;
  const std::string message = is_overrun ? "The request takes too much time or memory" : error.what();
  return {.status = 500, .response = formatted(R"({{"errors":[{{"message":{}}}]}})", json_quoted(message))};
}

}  // namespace hone::gateway
