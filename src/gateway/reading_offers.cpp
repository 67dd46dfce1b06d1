#include "gateway/names.hpp"
#include "gateway/offer.hpp"
#include "gateway/skill_reading.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

const ServedSkill& skill_named(const Catalogue& catalogue, std::string_view name) {
  if (const ServedSkill* skill = catalogue.find(name)) return *skill;
  std::vector<std::string_view> names;
  for (const ServedSkill& skill : catalogue.skills) names.emplace_back(skill.name());
  throw Error(ErrorCode::not_found, formatted("there is no skill named `{}`", shortened(name)),
              suggestion(name, names));
}

void finish_later(Background& files, std::function<mcp::ToolResult()> read, mcp::FinishCall finish) {
  files.run([read = std::move(read), finish = std::move(finish)]() mutable -> Task {
    mcp::ToolResult result;
    try {
      result = read();
    } catch (const Error& error) {
      result = mcp::failure_of(error);
    }
    return [finish = std::move(finish), result = std::move(result)] { finish(result); };
  });
}

// The list of skills is in the argument's description, as some agents cut that of a tool short.
mcp::Tool activation_tool(const Catalogue& catalogue) {
  mcp::Tool tool = own_tool(activate_tool);
  Json schema = parse_ordered_json(tool.input_schema);
  Json& name = schema["properties"]["name"];
  for (const ServedSkill& skill : catalogue.skills) {
    name["description"].get_ref<std::string&>() += formatted("\n- {}: {}", skill.name(), skill.description());
    name["enum"].push_back(skill.name());
  }
  tool.input_schema = wire_text(schema);
  return tool;
}

}  // namespace

std::vector<Offer> reading_offers(const ViewPointer& view, Background& files) {
  const auto activate = [view, &files](const Json& arguments, mcp::FinishCall finish) {
    const ServedSkill& skill = skill_named(view->catalogue, view_at(arguments, "name"));
    finish_later(
        files, [skill] { return mcp::ToolResult{.text = activation_text(skill)}; }, std::move(finish));
  };
  const auto read = [view, &files](const Json& arguments, mcp::FinishCall finish) {
    const ServedSkill& skill = skill_named(view->catalogue, view_at(arguments, "name"));
    const std::string path(view_at(arguments, "path"));
    const Json& given = value_at(arguments, "offset");
    const size_t offset = given.is_number_unsigned() ? given.get<size_t>() : 0;
    finish_later(
        files, [skill, path, offset] { return read_skill_file(skill, path, offset); }, std::move(finish));
  };

  const std::vector<ServedSkill>& skills = view->catalogue.skills;
  std::vector<Offer> offers;
  if (!skills.empty()) offers.push_back({.tool = activation_tool(view->catalogue), .run = activate});
  if (std::ranges::any_of(skills, [](const ServedSkill& skill) { return !skill.code; }))
    offers.push_back({.tool = own_tool(read_file_tool), .run = read});
  return offers;
}

}  // namespace hone::gateway
