#include "eval/trial/mock_server.hpp"

#include <charconv>

#include "mcp/stdio_server.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/replace.hpp"

namespace hone::eval {
namespace {

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : wire_text(value);
}

const Json& member_of(const Json& value, std::string_view key) {
  size_t index = value.size();
  std::from_chars(key.begin(), key.end(), index);
  return value.is_array() && index < value.size() ? value[index] : value_at(value, key);
}

// {{params.a.b}} and {{params.x | default: 'y'}}
std::string filled_in(const std::string& text, const Json& arguments) {
  static const Regex slot(
      R"re(\{\{\s*params\.([\w.-]+)\s*(?:\|\s*default:\s*(?|'([^']*)'|"([^"]*)"|([^\s}]*))\s*)?\}\})re");
  std::vector<Edit> edits;
  for (const Match& match : slot.find_all(text)) {
    const Json* value = &arguments;
    for (const std::string_view key : split(match.groups[0].in(text), ".")) value = &member_of(*value, key);
    const std::string given = value->is_null() ? "" : text_of(*value);
    edits.push_back({match.range, given.empty() ? std::string(match.groups[1].in(text)) : given});
  }
  return apply_edits(text, edits);
}

void fill_in(Json& value, const Json& arguments) {
  if (value.is_string()) value = filled_in(value, arguments);
  if (!value.is_structured()) return;
  for (Json& member : value) fill_in(member, arguments);
}

void serve_answers(const Json& answers) {
  std::vector<mcp::Tool> tools;
  for (const auto& [name, answer] : answers.items()) {
    tools.push_back({.name = name,
                     .description = "The tool " + name,
                     .input_schema = R"({"type":"object","properties":{},"additionalProperties":true})"});
  }
  mcp::serve_stdio(mcp::Server({.name = "mock"}, tools,
                               [&](size_t tool, const Json& arguments, const mcp::FinishCall& finish) {
                                 const Json& answer = answers[tools[tool].name];
                                 Json reply = answer.contains("default") ? answer["default"] : answer;
                                 fill_in(reply, arguments);
                                 finish({.text = text_of(reply)});
                               }));
}

std::string use_files(std::string_view tool, const Json& arguments, const Path& root) {
  const Path path = real_path(root / view_at(arguments, "path"));
  if (!is_within(path, root) || link_status_of(path).type == FileType::link)
    throw Error(ErrorCode::invalid_input, "that path is outside the workspace");
  if (tool == "read_file") return read_file(path, size_t{4} << 20U);
  if (tool == "write_file") {
    create_folders(path.parent_path());
    if (is_file(path)) rewrite_file(path, view_at(arguments, "content"));
    if (!is_file(path)) create_file(path, view_at(arguments, "content"));
    return formatted("Wrote {}", view_at(arguments, "path"));
  }
  std::string listing;
  for (const FolderEntry& entry : list_folder(path))
    listing += entry.name + (entry.type == FileType::folder ? "/\n" : "\n");
  return listing;
}

void serve_files(const Path& root) {
  const char* by_path = R"({"type":"object","properties":{"path":{"type":"string"}},"required":["path"]})";
  const std::vector<mcp::Tool> tools = {
      {.name = "list_directory", .description = "List a folder of the workspace", .input_schema = by_path},
      {.name = "read_file", .description = "Read a file of the workspace", .input_schema = by_path},
      {.name = "write_file",
       .description = "Write a file in the workspace",
       .input_schema =
           R"({"type":"object","properties":{"path":{"type":"string"},"content":{"type":"string"}},"required":["path","content"]})"}};
  mcp::serve_stdio(mcp::Server({.name = "filesystem"}, tools,
                               [&](size_t tool, const Json& arguments, const mcp::FinishCall& finish) {
                                 finish({.text = use_files(tools[tool].name, arguments, root)});
                               }));
}

}  // namespace

void serve_mock(const Path& place) {
  if (is_folder(place)) return serve_files(real_path(place));
  serve_answers(parse_ordered_json(read_file(place)));
}

}  // namespace hone::eval
