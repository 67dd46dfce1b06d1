#include "gateway/names.hpp"
#include "gateway/offer.hpp"
#include "gateway/search_index.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

constexpr size_t usual_matches = 10;
constexpr size_t most_matches = 100;

// The skills and the tools that are not listed. In the index, the skills come first.
class Directory {
 public:
  Directory(ViewPointer view, std::vector<Offer> offers)
      : view_(std::move(view)), offers_(std::move(offers)) {
    for (const ServedSkill& skill : skills()) index_.add(skill.name(), skill.description());
    for (const Offer& offer : offers_)
      index_.add(offer.tool.name, offer.tool.title + " " + offer.tool.description);
  }

  void search(const Json& arguments, const mcp::FinishCall& finish) const {
    const std::string_view query = trim(view_at(arguments, "query"));
    const Json& limit = value_at(arguments, "limit");
    Json matches = Json::array();
    size_t total = skills().size();
    if (query.empty()) {
      for (size_t entry = 0; entry < total; ++entry) matches.push_back(match_of(entry));
    } else {
      std::vector<size_t> entries = index_.find(query);
      total = entries.size();
      entries.resize(
          std::min({total, most_matches, limit.is_number_unsigned() ? limit.get<size_t>() : usual_matches}));
      for (const size_t entry : entries) matches.push_back(match_of(entry));
    }
    finish({.text = wire_text({{"matches", std::move(matches)}, {"total", total}})});
  }

  void describe(const Json& arguments, const mcp::FinishCall& finish) const {
    const std::string_view name = view_at(arguments, "name");
    if (find(name) == nullptr && view_->catalogue.find(name) != nullptr)
      return named(activate_tool).run(arguments, finish);
    finish({.text = mcp::tool_text(named(name).tool)});
  }

  void call(const Json& arguments, const mcp::FinishCall& finish) const {
    const Json& given = value_at(arguments, "arguments");
    // Models often write an object that has no schema as a string.
    const Json inner = given.is_string() ? parse_ordered_json(given.get_ref<const std::string&>()) : given;
    if (!given.is_null() && !inner.is_object())
      throw Error(ErrorCode::usage, "`arguments` must be an object");
    named(view_at(arguments, "name")).run(given.is_null() ? Json::object() : inner, finish);
  }

 private:
  const std::vector<ServedSkill>& skills() const { return view_->catalogue.skills; }

  Json match_of(size_t entry) const {
    if (entry < skills().size())
      return {{"kind", "skill"},
              {"name", skills()[entry].name()},
              {"description", skills()[entry].description()}};
    const mcp::Tool& tool = offers_[entry - skills().size()].tool;
    return {{"kind", "tool"}, {"name", tool.name}, {"description", tool.description}};
  }

  const Offer* find(std::string_view name) const {
    const auto found =
        std::ranges::find_if(offers_, [&](const Offer& offer) { return offer.tool.name == name; });
    return found == offers_.end() ? nullptr : &*found;
  }

  const Offer& named(std::string_view name) const {
    if (const Offer* offer = find(name)) return *offer;
    throw Error(ErrorCode::not_found, formatted("there is no tool named `{}`", shortened(name)),
                "find one with `search`");
  }

  ViewPointer view_;
  std::vector<Offer> offers_;
  SearchIndex index_;
};

}  // namespace

std::vector<Offer> compact_offers(const ViewPointer& view, std::vector<Offer> offers) {
  const auto directory = std::make_shared<const Directory>(view, std::move(offers));
  std::vector<std::string_view> names;
  for (const ServedSkill& skill : view->catalogue.skills) names.emplace_back(skill.name());
  mcp::Tool search = own_tool("search");
  search.description += formatted(" The skills are: {}.", join(names, ", "));
  return {{.tool = std::move(search), .run = std::bind_front(&Directory::search, directory)},
          {.tool = own_tool("describe"), .run = std::bind_front(&Directory::describe, directory)},
          {.tool = own_tool("call"), .run = std::bind_front(&Directory::call, directory)}};
}

}  // namespace hone::gateway
