#pragma once

#include <chrono>
#include <optional>

#include "agent/engine.hpp"

// One case of a suite, with the suite's defaults merged in. Every Path is real, and was found to exist.
namespace hone::eval {

// One thing that must hold, as a gate or for a judge of rules.
struct Check {
  enum class Kind : uint8_t {
    contains,  // `all`, `any` and `none` are substrings of the final message, or with `turn` of that reply.
    matches,   // They are patterns.
    equals,    // The final message is all[0], both trimmed.
    exit_code,
    files_exist,  // Those of `all` do, and those of `none` do not.
    file_contains,
    tool_called,  // With `turn`, in that turn.
    skill_activated,
  };

  Kind kind = Kind::contains;
  std::string name;  // The key that it was written under.
  std::vector<std::string> all;
  std::vector<std::string> any;
  std::vector<std::string> none;
  std::string subject;    // A file or a tool.
  std::string arguments;  // Of the tool: a JSON object, as text, or empty.
  size_t turn = 0;
  int exit_code = 0;
  bool is_wanted = true;  // Of a tool call or an activation.

  bool operator==(const Check&) const = default;
};

// How a model judge is shown one piece of evidence.
enum class Showing : uint8_t { automatic, include, truncate, file, omit };

struct JudgeContext {
  Showing final_message = Showing::automatic;
  Showing transcript = Showing::automatic;
  Showing workspace_diff = Showing::automatic;
  Showing generated_files = Showing::automatic;
  size_t most_bytes = 65'536;
  size_t most_turns = 0;  // Zero for all.
  size_t most_diff_lines = 0;
  std::vector<std::pair<std::string, Path>> attachments;  // Each with its label.
};

// A skill to put in an agent's workspace.
struct SkillChoice {
  Path folder;
  std::string target;  // Relative to the workspace, starting with ".". Empty for where the engine looks.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
};

struct Judge {
  enum class Kind : uint8_t { rule_based, script, agent_judge };

  Kind kind = Kind::rule_based;
  std::string id;  // Only in a list of judges.
  std::chrono::seconds timeout{0};

  std::vector<Check> success;
  std::vector<Check> failure;

  std::string script_name;  // As written.
  std::string script;

  std::string model;  // Empty for the engine's.
  std::vector<std::string> criteria;
  std::string reference;  // What a good answer looks like.
  double threshold = 0.7;
  std::vector<SkillChoice> skills;
  JudgeContext context;
};

inline constexpr std::string_view judge_kind_names[] = {"rule_based", "script", "agent_judge"};

struct Capture {
  std::string variable;
  std::string pattern;
  std::string json_path;
};

struct Turn {
  std::string content;
  std::string respond;  // In place of `content`: what the simulated user is to do.
  std::chrono::seconds timeout{0};
  std::optional<Check> condition;
  bool skips_on_failure = false;
  std::vector<Capture> captures;
};

struct GitContext {
  bool init = false;
  std::vector<std::pair<std::string, std::string>> remotes;
  std::string checkout;
  std::string patch;
};

struct McpFixture {
  agent::McpServer server;  // Its ${NAME}s are still unexpanded.
  std::vector<std::string> required_variables;
  bool is_mocked = false;
  std::string responses;  // A JSON object, as text. Empty for the built-in `filesystem`.
};

struct Case {
  std::string id;
  std::string title;
  std::string tag;
  Path file;
  bool is_holdout = false;

  std::vector<Turn> turns;  // A prompt is one turn.
  bool has_turns = false;   // It was written with `turns`.
  std::string scenario;     // Of the simulated user. After a prompt, that user talks until satisfied.
  std::chrono::seconds timeout{0};
  size_t most_turns = 0;

  Path fixture;
  std::vector<std::pair<std::string, Path>> inputs;  // Of an evals.json: where each file or folder goes.
  Tree files;
  GitContext git;
  std::vector<McpFixture> servers;
  std::vector<std::string> artifacts;

  std::vector<Check> gates;
  std::vector<Judge> judges;
  bool has_judge_list = false;  // Each judge then weighs as one assertion.

  const std::string& prompt() const { return turns[0].content.empty() ? turns[0].respond : turns[0].content; }
};

}  // namespace hone::eval
