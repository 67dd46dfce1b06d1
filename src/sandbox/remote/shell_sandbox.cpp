#include "sandbox/remote/shell_sandbox.hpp"

#include <sys/stat.h>

#include <charconv>

#include "sandbox/remote/portable_program.hpp"
#include "support/archive.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

constexpr std::chrono::minutes tool_time{5};
// Every descendant of a command inherits it, and can be found by it.
constexpr const char* mark_variable = "HONE_COMMAND";
constexpr std::string_view end_of_path = "//\n";

// A word that has no line break in it, for launch.sh.
std::string one_line(const std::string& word) {
  return replace_all(shell_quoted(word.substr(0, word.find('\0'))), "\n", R"('"$hone_newline"')");
}

struct Status {
  File file;
  bool is_readable = false;
};

// Takes "MODE SIZE" and the byte after it from the start of what stat printed.
Status take_status(std::string_view& text) {
  const auto take_number = [&](int base) {
    uint64_t number = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number, base).ptr;
    text.remove_prefix(std::min(static_cast<size_t>(end - text.data()) + 1, text.size()));
    return number;
  };
  const uint64_t mode = take_number(16);
  File file{.type = FileType::other, .size = take_number(10)};
  if (S_ISREG(mode)) file.type = FileType::file;
  if (S_ISDIR(mode)) file.type = FileType::folder;
  if (S_ISLNK(mode)) file.type = FileType::link;
  file.executable = S_ISREG(mode) && (mode & S_IXUSR) != 0;
  return {.file = std::move(file), .is_readable = (mode & S_IRUSR) != 0};
}

// Takes the whole entries from the start of what list.sh printed.
void take_entries(std::string& listing, std::vector<Status>& entries) {
  std::string_view rest = listing;
  for (size_t end = 0; (end = rest.find(end_of_path)) != std::string_view::npos;) {
    std::string_view entry = rest.substr(0, end);
    Status status = take_status(entry);
    // The sandbox's own programs made the listing, and a command may have replaced them.
    if (entry.starts_with("./") && is_contained_path(entry.substr(2))) {
      status.file.path = entry.substr(2);
      entries.push_back(std::move(status));
    }
    rest.remove_prefix(end + end_of_path.size());
  }
  listing.erase(0, listing.size() - rest.size());
}

}  // namespace

Words script(std::string_view name, const Words& arguments) {
  Words words = {"sh", "-c", std::string(embedded_file(formatted("templates/sandbox/{}.sh", name))), "sh"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

std::string shell_quoted(std::string_view word) {
  return formatted("'{}'", replace_all(word, "'", R"('\'')"));
}

ShellSandbox::ShellSandbox(const Settings& settings)
    : workspace_(settings.workspace_mount), variables_(settings.variables) {
  while (workspace_.ends_with('/')) workspace_.pop_back();
  if (!workspace_.starts_with('/') || !is_contained_path(workspace_.substr(1))) {
    throw Error(ErrorCode::invalid_input, formatted("`{}` cannot be the workspace", settings.workspace_mount),
                "set `workspace_mount` to an absolute path, such as /workspace");
  }
  variables_["HOME"] = home();
  variables_.emplace("LANG", "C.UTF-8");
}

std::string ShellSandbox::line_for(const Command& command, const Variables& inherited) const {
  Variables variables = command.variables;
  variables.insert(inherited.begin(), inherited.end());
  std::string line =
      formatted("cd -- {} || exit 126;", one_line(command.folder.empty() ? workspace_ : command.folder));
  for (const auto& [name, value] : variables)
    line += formatted(" export {};", one_line(formatted("{}={}", name, value)));
  line += " exec";
  for (const std::string& argument : command.arguments) line += " " + one_line(argument);
  return line;
}

Variables ShellSandbox::next_variables() {
  variables_[mark_variable] = std::to_string(++commands_);
  return variables_;
}

Result ShellSandbox::run(const Command& command) {
  Result result = launch(line_for(command, next_variables()), command);
  if (result.timed_out || result.was_stopped) {
    const std::string mark = formatted("{}={}", mark_variable, commands_);
    run_tool("stop a command", {.arguments = script("stop", {mark})});
  }
  return result;
}

std::unique_ptr<Process> ShellSandbox::start(const Command& command) {
  return launch_to_converse(line_for(command, next_variables()));
}

// It gets none of the settings' variables, one of which may be a PATH without the system's programs.
std::string ShellSandbox::run_tool(std::string_view purpose, Command command) {
  std::string output;
  if (command.folder.empty()) command.folder = "/";
  command.deadline = deadline_in(tool_time);
  const bool has_listener = static_cast<bool>(command.on_output);
  if (!has_listener) {
    command.on_output = [&](std::string_view bytes) {
      output += bytes;
      return true;
    };
  }
  const Result result = launch(line_for(command, {}), command);
  if (result.was_stopped ? has_listener : result.exit_code == 0 && !result.timed_out) return output;
  const std::string cause = result.timed_out ? "it took too long" : shortened(trim(result.errors), 200);
  throw Error(ErrorCode::io, formatted("cannot {} in the sandbox: {}", purpose, cause),
              "the image needs sh, tar, find, setsid and the core utilities, and its user must be able to "
              "write there");
}

Words ShellSandbox::own_program() {
  if (own_program_.empty()) {
    const std::string folder = "/tmp/hone/program";
    put(folder, portable_program().files);
    own_program_ = portable_program().words_in(folder);
  }
  return own_program_;
}

void ShellSandbox::put(const std::string& folder, const Tree& tree) {
  for (const TreeFile& file : tree) {
    if (!is_contained_path(file.path))
      throw Error(ErrorCode::invalid_input,
                  formatted("the path `{}` leaves its folder", shortened(file.path)));
  }
  const char* unpack =
      tree.empty() ? R"(mkdir -p -- "$0")" : R"(mkdir -p -- "$0" && tar -x -m -o -f - -C "$0")";
  run_tool("write to " + folder, {.arguments = {"sh", "-c", unpack, folder}, .input = tar_tree(tree)});
}

std::optional<File> ShellSandbox::get(const std::string& path, size_t most_bytes) {
  const std::string limit = std::to_string(std::min<size_t>(most_bytes, INT32_MAX));
  const std::string output = run_tool("read " + path, {.arguments = script("get", {path, limit})});
  if (output.empty()) return std::nullopt;
  std::string_view rest = output;
  File file = take_status(rest).file;
  if (file.type == FileType::file && file.size <= most_bytes && rest.size() == file.size) file.content = rest;
  return file;
}

FileTree ShellSandbox::get_tree(const std::string& folder, const TreeLimits& limits) {
  Words arguments = {folder};
  for (const std::string& name : limits.skipped) arguments.insert(arguments.end(), {"-o", "-name", name});
  std::vector<Status> entries;
  std::string listing;
  const auto read_listing = [&](std::string_view bytes) {
    take_entries(listing.append(bytes), entries);
    return entries.size() <= limits.files && listing.size() <= PATH_MAX * size_t{2};
  };
  run_tool("list " + folder, {.arguments = script("list", arguments), .on_output = read_listing});
  std::ranges::sort(entries, {}, [](const Status& entry) -> auto& { return entry.file.path; });

  FileTree tree{.is_whole = entries.size() <= limits.files};
  entries.resize(std::min(entries.size(), limits.files));
  std::vector<File*> files;
  std::vector<File*> links;
  size_t room = limits.bytes;
  for (auto& [file, is_readable] : entries) {
    if (file.type == FileType::link) {
      links.push_back(&file);
    } else if (is_readable && file.size <= std::min(room, limits.file_bytes)) {
      files.push_back(&file);
      room -= file.size;
    }
  }
  read_contents(folder, files, {"xargs", "-0", "cat"}, 0);
  read_contents(folder, links, {"xargs", "-0", "-n", "1", "readlink"}, 1);
  for (Status& entry : entries) tree.files.push_back(std::move(entry.file));
  return tree;
}

// The contents come one after another, and are told apart by the sizes in the listing.
void ShellSandbox::read_contents(const std::string& folder, std::span<File* const> files, const Words& reader,
                                 size_t separator_size) {
  if (files.empty()) return;
  std::string names;
  size_t expected = 0;
  for (const File* file : files) {
    names.append("./").append(file->path).push_back('\0');
    expected += file->size + separator_size;
  }
  const std::string all = run_tool("read " + folder, {.arguments = reader, .folder = folder, .input = names});
  if (all.size() != expected) {
    throw Error(ErrorCode::io, formatted("the files of {} changed while they were read", folder),
                "have what runs in the background write outside the workspace");
  }
  for (size_t offset = 0; File* file : files) {
    file->content = all.substr(offset, file->size);
    offset += file->size + separator_size;
  }
}

}  // namespace hone::sandbox
