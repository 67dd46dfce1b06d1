#include "agent/custom/transport.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

constexpr size_t most_errors = size_t{64} << 10U;
constexpr size_t longest_argument = size_t{128} << 10U;  // Linux takes no longer one, nor a longer variable.
constexpr int exit_code_of_absence = 127;
constexpr std::string_view program_folder = ".hone/engine";

// The agent may not see the suite, so the files there that its command names travel into the sandbox.
class ProgramFiles {
 public:
  ProgramFiles(const CustomSettings& custom, const Path& root) : root_(real_path(root)) {
    if (root.empty()) return;
    if (contains(custom.command, "/")) add(custom.command);
    for (const std::string& argument : custom.arguments) add(argument);
  }

  void put_in(sandbox::Sandbox& sandbox) const {
    if (!files_.empty()) sandbox.put(path_in(sandbox.home(), program_folder), files_);
  }

  std::optional<std::string> place_of(const std::string& word, const sandbox::Sandbox& sandbox) const {
    const auto found = places_.find(word);
    return found == places_.end() ? std::nullopt : std::optional(path_in(sandbox.home(), found->second));
  }

 private:
  void add(const std::string& word) {
    if (word.size() > NAME_MAX || !is_file(root_ / word)) return;
    const Path file = real_path(root_ / word);
    if (!is_within(file, root_) || file.filename() == "SKILL.md") return;
    const std::string path = file.lexically_relative(root_);
    if (places_.emplace(word, path_in(program_folder, path)).second)
      files_.push_back({path, read_file(file), true});
  }

  Path root_;
  Tree files_;
  std::map<std::string, std::string> places_;  // Below HOME.
};

class LocalTransport : public Transport {
 public:
  explicit LocalTransport(const EngineSettings& settings)
      : custom_(*settings.custom), program_(custom_, settings.root) {}

  std::optional<std::string> exchange(const Exchange& exchange) const override {
    const sandbox::Command command = command_for(exchange);
    if (!fits_system(command)) {
      exchange.recorder.end(Ending::failed, "cannot be given over 128 KiB in one argument or variable",
                            "have it read `${input_file}`");
      return std::nullopt;
    }
    put_files(exchange);
    const sandbox::Result result = exchange.sandbox.run(command);
    Answer& answer = exchange.recorder.answer;
    answer.exit_code = result.exit_code;
    answer.errors = result.errors.substr(result.errors.size() - std::min(result.errors.size(), most_errors));
    if (result.timed_out) {
      exchange.time_out();
    } else if (result.exit_code == exit_code_of_absence && result.output.empty()) {
      exchange.recorder.end(Ending::failed, "cannot be started: " + shortened(trim(result.errors), 200),
                            "its command must be on PATH, or be a file in the skill's folder");
    } else {
      return reply_of(result, exchange);
    }
    return std::nullopt;
  }

 private:
  static bool fits_system(const sandbox::Command& command) {
    return std::ranges::all_of(command.arguments,
                               [](auto& word) { return word.size() < longest_argument; }) &&
           std::ranges::all_of(command.variables, [](auto& entry) {
             return entry.first.size() + entry.second.size() + 1 < longest_argument;
           });
  }

  sandbox::Command command_for(const Exchange& exchange) const {
    const auto word_for = [&](const std::string& text) {
      const std::optional<std::string> place = program_.place_of(text, exchange.sandbox);
      return place ? *place : exchange.templates.expand(text);
    };
    sandbox::Command command{.arguments = {word_for(custom_.command)},
                             .folder = exchange.in_workspace(exchange.templates.expand(custom_.folder)),
                             .deadline = exchange.deadline,
                             .most_output = largest_custom_reply};
    std::ranges::transform(custom_.arguments, std::back_inserter(command.arguments), word_for);
    for (const auto& [name, value] : custom_.variables)
      command.variables[name] = exchange.templates.expand(value);
    return command;
  }

  // The output file starts empty, so that an earlier turn's result is never taken for this one's.
  void put_files(const Exchange& exchange) const {
    const sandbox::Variables& values = exchange.templates.values;
    const std::string workspace = exchange.sandbox.workspace();
    const auto relative = [&](const char* name) {
      return Path(values.at(name)).lexically_relative(workspace);
    };
    Tree files = {{relative("input_file"), values.at("session_input")}};
    if (!custom_.output_file.empty()) files.push_back({relative("output_file")});
    exchange.sandbox.put(workspace, files);
    program_.put_in(exchange.sandbox);
  }

  std::optional<std::string> reply_of(const sandbox::Result& result, const Exchange& exchange) const {
    const std::optional<sandbox::File> file =
        custom_.output_file.empty()
            ? std::nullopt
            : exchange.sandbox.get(exchange.templates.values.at("output_file"), largest_custom_reply);
    const bool has_file = file && file->type == FileType::file && file->size > 0;
    if (has_file ? file->content.has_value() : !result.is_cut)
      return has_file ? file->content : result.output;
    exchange.recorder.end(Ending::failed, "wrote over " + size_text(largest_custom_reply));
    return std::nullopt;
  }

  CustomSettings custom_;
  ProgramFiles program_;
};

}  // namespace

std::unique_ptr<Transport> local_transport(const EngineSettings& settings) {
  return std::make_unique<LocalTransport>(settings);
}

}  // namespace hone::agent
