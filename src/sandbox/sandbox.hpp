#pragma once

#include <map>
#include <memory>
#include <optional>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/tree.hpp"

// Where a stranger's commands run. Every back end passes tests/sandbox/conformance.hpp.
// A std::string path is one as commands see it, and a Path is one of this machine.
namespace hone::sandbox {

using Variables = std::map<std::string, std::string>;

// A file or folder of this machine that commands may use in place.
struct Share {
  Path source;
  std::string place_in_home;  // Where it appears below the scratch HOME. If empty, at its own path.
  bool is_writable = false;
};

enum class Backend : uint8_t { machine, container, opensandbox };

struct Settings {
  Backend backend = Backend::machine;
  bool has_network = false;
  // Commands get these, HOME, PATH, PWD and the locale, and nothing else of hone's environment.
  Variables variables;
  std::vector<Share> shares;  // OpenSandbox has none.

  // For this machine.
  bool is_confined = true;
  Path workspace;            // A fresh folder if empty.
  std::vector<Path> hidden;  // Never visible, though they lie in a system folder or a toolchain.

  // For the other two.
  std::string image;
  std::string workspace_mount = "/workspace";
  std::vector<std::string> entrypoint;

  // For OpenSandbox. The names are those of an evaluation's `environment`.
  std::string sandbox_template;
  std::vector<std::string> allowed_egress;  // With has_network, the only hosts that may be reached, if any.
  bool use_server_proxy = false;
  std::chrono::seconds ready_timeout{0};  // Zero for the default.
  std::chrono::seconds lifetime{0};
  Variables metadata;
  Variables kwargs;
  bool is_base_url_users = false;  // A flag gave kwargs["base_url"], rather than the suite.
};

struct Command {
  std::vector<std::string>
      arguments;        // The first is looked for on the sandbox's PATH. Exit 127 if it is not there.
  std::string folder;   // The workspace if empty.
  Variables variables;  // They reach it through no list of arguments, so they may hold secrets.
  std::string input;    // All of its stdin.
  Deadline deadline = no_deadline();
  size_t most_output = size_t{1} << 20U;  // Kept of each stream: its start and its end.
  // If given, it gets stdout as that arrives, and the result keeps none. False stops the command.
  std::function<bool(std::string_view bytes)> on_output;
  // The same for stderr, which the result keeps as well.
  std::function<bool(std::string_view bytes)> on_errors;
};

struct Result {
  int exit_code = 0;
  bool timed_out = false;
  bool was_stopped = false;  // By on_output, or for flooding.
  bool is_cut = false;       // One of the streams was over most_output.
  std::string output;
  std::string errors;
};

struct File {
  std::string path;  // Relative to the folder that was asked for.
  FileType type = FileType::file;
  bool executable = false;
  uint64_t size = 0;
  std::optional<std::string> content;  // A link's is its target. Absent if it is over a limit.
};

struct TreeLimits {
  size_t files = 20'000;
  size_t file_bytes = size_t{16} << 20U;
  size_t bytes = size_t{128} << 20U;
  std::vector<std::string> skipped;  // Names of folders that are left out, at any depth.
};

struct FileTree {
  std::vector<File> files;  // Files and links, sorted by path. No link is followed.
  bool is_whole = true;     // False if there were too many to list.
};

// What is in the workspace, HOME and /tmp lasts as long as this object. Nothing that a command starts
// outlives the object, nor a command that is stopped or times out. Every call throws an Error if the sandbox
// itself fails, and Interrupted. One thread uses it at a time.
class Sandbox {
 public:
  Sandbox() = default;
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  virtual ~Sandbox() = default;

  virtual std::string workspace() const = 0;
  virtual std::string home() const = 0;

  virtual Result run(const Command& command) = 0;
  // A hint that many commands are to come.
  virtual void warm_up() {}
  // Starts a command to converse with, such as an MCP server. Its stderr is dropped.
  virtual std::unique_ptr<Process> start(const Command& command) = 0;
  // The words that start hone itself inside. Engines run mock MCP servers so.
  virtual std::vector<std::string> own_program() = 0;

  // Paths are absolute, and lie in the workspace or HOME. No link that a command has left there can lead one
  // of these calls to a file outside the sandbox.

  // Makes folders as needed, and replaces files that are there.
  virtual void put(const std::string& folder, const Tree& tree) = 0;
  // A file or folder, with links followed. Nothing if there is none.
  virtual std::optional<File> get(const std::string& path, size_t most_bytes) = 0;
  // Empty if there is no such folder.
  virtual FileTree get_tree(const std::string& folder, const TreeLimits& limits) = 0;
};

// Throws an Error that says how to fix it, if this kind cannot be had.
std::unique_ptr<Sandbox> open_sandbox(const Settings& settings);

}  // namespace hone::sandbox
