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

std::vector<script::Value> items_of(const script::Value& list) {
  std::vector<script::Value> items(static_cast<size_t>(list.get("length").number()));
  for (size_t index = 0; index < items.size(); ++index)
    items[index] = list.get(std::to_string(index).c_str());
  return items;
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

// `answer` is a `Plan` of graphql/plan.ts.
Plan GraphqlPlanner::read_plan(const script::Value& answer) {
  if (const script::Value response = answer.get("response"); response.is_string()) {
    Plan plan{.status = static_cast<unsigned>(answer.get("status").number()), .response = response.text()};
    plan.bytes = plan.response.size();
    return plan;
  }
  Plan plan{.is_serial = answer.get("isSerial").truth()};
  const auto counted_text = [&](const script::Value& value) {
    std::string text = value.text();
    plan.bytes += text.size();
    return text;
  };
  for (const script::Value& field : items_of(answer.get("fields")))
    plan.fields.push_back(selection_of(counted_text(field)));
  for (const script::Value& error : items_of(answer.get("errors")))
    plan.errors.push_back(counted_text(error));
  for (const script::Value& call : items_of(answer.get("calls"))) {
    plan.calls.push_back({.skill = call.get("skill").text(),
                          .action = call.get("action").text(),
                          .params = counted_text(call.get("params")),
                          .locations = counted_text(call.get("locations"))});
  }
  return plan;
}

std::shared_ptr<const Selection> GraphqlPlanner::selection_of(const std::string& text) {
  if (auto known = selections_.find(text)) return known;
  auto selection = std::make_shared<const Selection>(read_selection(parse_ordered_json(text)));
  selections_.add(text, selection, 2 * text.size());
  return selection;
}

}  // namespace hone::gateway
