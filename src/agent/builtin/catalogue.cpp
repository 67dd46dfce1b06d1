#include "agent/builtin/catalogue.hpp"

#include "skill/skill.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"

namespace hone::agent {
namespace {

constexpr size_t most_listed_files = 50;

template <class Test>
Catalogue::Entry* find_entry(std::span<Catalogue::Entry> entries, const Test& test) {
  const auto found = std::ranges::find_if(entries, test);
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace

Catalogue::Catalogue(std::span<const PlacedSkill> skills) {
  for (const PlacedSkill& placed : skills) {
    const Skill skill = parse_skill({.folder = placed.folder}, placed.source);
    entries_.push_back({.placed = placed,
                        .description = replace_all(skill.description, "</", "<\\/"),
                        .body = replace_all(trim(skill.body()), "\r\n", "\n"),
                        .is_offered = skill.is_offered_to_model()});
  }
}

Catalogue::Entry* Catalogue::named_by(std::string_view message) {
  if (!message.starts_with('/') && !message.starts_with('$')) return nullptr;
  const std::string_view name = message.substr(0, message.find_first_of(" \t\r\n")).substr(1);
  return find_entry(entries_, [&](const Entry& entry) { return entry.placed.name == name; });
}

Catalogue::Entry* Catalogue::at(std::string_view path) {
  return find_entry(
      entries_, [&](const Entry& entry) { return path == path_in(entry.placed.folder, skill_file_name); });
}

std::string Catalogue::activate(Entry& entry, bool has_tools) {
  entry.is_active = true;
  std::vector<std::string> files = entry.placed.files;
  std::erase(files, skill_file_name);
  const size_t count = files.size();
  // Those nearest the top are the likeliest to be needed.
  std::ranges::stable_sort(files, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
  files.resize(std::min(count, most_listed_files));
  return std::string(
      trim(render_template("templates/agent/skill.md", {{"name", entry.placed.name},
                                                        {"body", entry.body},
                                                        {"folder", entry.placed.folder},
                                                        {"has_tools", has_tools},
                                                        {"files", files},
                                                        {"more_files", count - files.size()}})));
}

std::optional<Tool> Catalogue::activation_tool() {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (entry.is_offered && !entry.is_active) names.emplace_back(entry.placed.name);
  }
  if (names.empty()) return std::nullopt;
  model::Tool definition = own_tool("activate_skill");
  Json schema = parse_ordered_json(definition.schema);
  schema["properties"]["name"]["enum"] = names;
  definition.schema = wire_text(schema);
  return Tool{definition, [this, names](const Json& arguments, Deadline /*deadline*/) -> ToolOutput {
                const std::string name = as_text(arguments.at("name"));
                Entry* entry = find_entry(entries_, [&](const Entry& each) {
                  return (each.is_offered || each.is_active) && equal_ignoring_case(each.placed.name, name);
                });
                if (entry == nullptr)
                  return {.text = formatted("There is no skill `{}`: {}", name, suggestion(name, names)),
                          .is_error = true};
                if (entry->is_active)
                  return {.text = "This skill is already active: follow its instructions above."};
                return {.text = activate(*entry, true), .activated = entry->placed.name};
              }};
}

}  // namespace hone::agent
