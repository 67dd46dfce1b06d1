#include "agent/builtin/workspace_tools.hpp"

#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::agent {
namespace {

constexpr uint64_t usual_command_seconds = 120;
constexpr uint64_t most_command_seconds = 86'400;
// Linux takes no longer argument.
constexpr size_t longest_command = 130'000;
constexpr size_t longest_path = 4096;

bool fits_an_argument(std::string_view text, size_t longest) {
  return text.size() <= longest && text.find('\0') == std::string_view::npos;
}

ToolOutput bad_path() {
  return {.text = "This path is too long, or is not text.", .is_error = true};
}

// Small models write numbers as text.
uint64_t number_argument(const Json& arguments, const char* name, uint64_t fallback) {
  const nlohmann::json value = parse_json(arguments.contains(name) ? as_text(arguments[name]) : "");
  return value.is_number() && value >= 1 && value < 1e12 ? value.get<uint64_t>() : fallback;
}

sandbox::Command script(std::string_view name, std::vector<std::string> arguments, Deadline deadline) {
  arguments.insert(arguments.begin(), {"/bin/sh", "-c", std::string(embedded_file(name)), "sh"});
  return {.arguments = std::move(arguments), .deadline = deadline, .most_output = 2 * largest_tool_result};
}

// Models often give a skill's own relative paths, so those are tried after the working folder's.
std::vector<std::string> places_of(const std::string& path, const sandbox::Sandbox& sandbox,
                                   Catalogue& catalogue) {
  if (path.starts_with("~/")) return {sandbox.home() + path.substr(1)};
  std::vector<std::string> places = {(Path(sandbox.workspace()) / path).lexically_normal()};
  for (const Catalogue::Entry& entry : catalogue.entries()) {
    if (entry.is_active && !path.starts_with('/'))
      places.push_back((Path(entry.placed.folder) / path).lexically_normal());
  }
  return places;
}

std::string first_page(std::string_view text, uint64_t first_line) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (text.size() <= largest_tool_result) return text.empty() ? "(empty)" : std::string(text);
  const size_t line_end = text.rfind('\n', largest_tool_result);
  if (line_end == std::string_view::npos)
    return formatted("{}\n[This line goes on. Read the rest with a command.]",
                     text.substr(0, largest_tool_result));
  text = text.substr(0, line_end + 1);
  return formatted("{}[The file goes on at line {}.]", text, first_line + count_line_breaks(text));
}

ToolOutput read_text(sandbox::Sandbox& sandbox, Catalogue& catalogue, const Json& arguments,
                     Deadline deadline) {
  if (!fits_an_argument(as_text(arguments.at("path")), longest_path)) return bad_path();
  const uint64_t line = number_argument(arguments, "line", 1);
  const std::vector<std::string> places = places_of(as_text(arguments.at("path")), sandbox, catalogue);
  std::vector<std::string> words = {std::to_string(line), std::to_string(largest_tool_result + 100)};
  words.insert(words.end(), places.begin(), places.end());
  const sandbox::Result result =
      sandbox.run(script("templates/agent/read-file.sh", std::move(words), deadline));
  if (result.exit_code != 0 || !result.errors.empty())
    return {.text = std::string(trim(result.errors)), .is_error = true};
  if (contains(result.output, std::string_view("\0", 1)))
    return {.text = "This is not a UTF-8 text file. Use a command to look into it.", .is_error = true};
  ToolOutput output{.text = first_page(result.output, line)};
  if (Catalogue::Entry* skill = catalogue.at(places[0]);
      skill != nullptr && !std::exchange(skill->is_active, true))
    output.activated = skill->placed.name;
  return output;
}

ToolOutput write_text(sandbox::Sandbox& sandbox, Catalogue& catalogue, const Json& arguments,
                      Deadline deadline) {
  if (!fits_an_argument(as_text(arguments.at("path")), longest_path)) return bad_path();
  const std::string path = places_of(as_text(arguments.at("path")), sandbox, catalogue)[0];
  sandbox::Command command = script("templates/agent/write-file.sh", {path}, deadline);
  command.input = as_text(arguments.at("content"));
  const sandbox::Result result = sandbox.run(command);
  if (result.exit_code == 0)
    return {.text = formatted("Wrote {} to {}.", size_text(command.input.size()), path)};
  return {.text = formatted("{}\nFiles go in {}.", trim(result.errors), sandbox.workspace()),
          .is_error = true};
}

ToolOutput run_command(sandbox::Sandbox& sandbox, const Json& arguments, Deadline deadline) {
  const std::string text = as_text(arguments.at("command"));
  if (!fits_an_argument(text, longest_command))
    return {.text = "This command is too long, or is not text. Write it to a file, and run that.",
            .is_error = true};
  const uint64_t seconds =
      std::min(number_argument(arguments, "timeout", usual_command_seconds), most_command_seconds);
  sandbox::Command command = script("templates/agent/run-command.sh", {text},
                                    std::min(deadline, deadline_in(std::chrono::seconds(seconds))));
  command.most_output = largest_tool_result;
  const sandbox::Result result = sandbox.run(command);
  std::string output = result.output + result.errors;
  if (result.exit_code == 0 && !result.timed_out) return {.text = output.empty() ? "(no output)" : output};
  if (!output.empty() && !output.ends_with('\n')) output += '\n';
  if (result.timed_out && has_passed(deadline))
    return {.text = output + "[Stopped: the time for the request is up.]", .is_error = true};
  if (result.timed_out)
    return {.text = formatted("{}[Stopped after {} s.]", output, seconds), .is_error = true};
  if (result.was_stopped) return {.text = output + "[Stopped for writing too much.]", .is_error = true};
  return {.text = formatted("{}[Exit code {}.]", output, result.exit_code), .is_error = true};
}

}  // namespace

std::vector<Tool> workspace_tools(sandbox::Sandbox& sandbox, Catalogue& catalogue) {
  return {{own_tool("read_file"), std::bind_front(read_text, std::ref(sandbox), std::ref(catalogue))},
          {own_tool("write_file"), std::bind_front(write_text, std::ref(sandbox), std::ref(catalogue))},
          {own_tool("run_command"), std::bind_front(run_command, std::ref(sandbox))}};
}

}  // namespace hone::agent
