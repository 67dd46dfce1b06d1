#pragma once

#include <map>
#include <optional>

#include "agent/transcript.hpp"
#include "model/usage.hpp"
#include "support/stopwatch.hpp"

// What is known of one run of one case. It is one row of `case_results` in result.json.
namespace hone::eval {

enum class Status : uint8_t { pass, fail, error, skip };

inline constexpr std::string_view status_names[] = {"PASS", "FAIL", "ERROR", "SKIP"};
inline std::string_view name_of(Status status) {
  return status_names[static_cast<size_t>(status)];
}

// The arms of a run, which reports call configurations.
inline constexpr std::string_view with_skill = "with_skill";
inline constexpr std::string_view without_skill = "without_skill";

// The way that scores are counted, which is skilled's.
inline constexpr std::string_view scoring_version = "skilled/2";

struct Assertion {
  std::string id;
  std::string text;
  bool passed = false;
  bool skipped = false;
  std::string evidence;
};

struct Grading {
  Status status = Status::pass;
  std::string reason;  // For SKIP and ERROR.
  std::vector<Assertion> assertions;
  std::string rubric_id;
  std::string scoring;  // A scoring_version.

  size_t passed() const;
  // The share of assertions that passed. With none, it is 1 for a pass and 0 otherwise.
  double pass_rate() const;
};

struct JudgeResult {
  std::string id;
  std::string type;
  Grading grading;
  uint64_t milliseconds = 0;
};

struct TurnResult {
  std::string content;
  bool is_simulated = false;
  std::string response;
  std::string status;  // completed, failed, skipped or error.
  std::string reason;
};

// All that could change what the agent does, each part as a digest or a short text: skill, case, fixtures,
// engine, engine_version, model and environment. `judge` is all that could change how that is graded. Empty
// in a report of skilled's.
using Fingerprint = std::map<std::string, std::string>;
inline constexpr const char* judge_part = "judge";

// The names of the parts that differ.
std::vector<std::string> differences(const Fingerprint& left, const Fingerprint& right);

struct Spending {
  model::Usage usage;
  std::optional<double> cost;  // In dollars, if the engine says.
  bool is_known = false;       // Whether it says how many tokens.

  void add(const std::optional<model::Usage>& more, std::optional<double> more_cost);
  void add(const Spending& more) { add(more.is_known ? std::optional(more.usage) : std::nullopt, more.cost); }
};

struct Trial {
  // Of the agent's run. A reused, regraded or merged trial keeps it, so two with one id are one sample.
  std::string id;
  std::string case_id;
  std::string title;
  std::string arm;
  size_t repeat = 1;
  std::string folder;  // Where it is saved, relative to the folder of the iterations. Empty if it is not.

  Status status = Status::error;
  std::string error;
  std::string hint;
  bool timed_out = false;
  bool is_fatal = false;  // Every other trial would end in the same error.
  size_t attempts = 1;
  bool is_reused = false;

  std::string prompt;
  std::string response;
  int exit_code = 0;
  std::vector<TurnResult> turns;
  bool has_turns = false;
  std::vector<std::string> activated;

  std::vector<Assertion> gates;  // The id of each is its rule.
  std::optional<Grading> grading;
  std::vector<JudgeResult> judges;  // For a list of judges.

  int64_t finished = 0;  // In seconds since 1970.
  uint64_t milliseconds = 0;
  uint64_t judge_milliseconds = 0;
  Spending spent;        // By the agent, over every attempt.
  Spending judge_spent;  // By judges and the simulated user.
  std::string observed_model;
  Fingerprint fingerprint;

  // Whether it says something about the skill.
  bool is_sample() const { return status == Status::pass || status == Status::fail; }
  // Forgets how it was graded. With a message it is then an ERROR.
  void ungrade(std::string message = {});
  // Why it did not pass, a line for each cause.
  std::vector<std::string> faults() const;
};

struct FileChange {
  enum class Kind : uint8_t { added, modified, deleted };

  Kind kind = Kind::added;
  std::string path;
  uint64_t size = 0;
  std::string patch;  // Unified. Empty for a file that is not text, or is large.

  // To put the workspace back for another grading. These are saved apart, and read only for that.
  std::optional<std::string> content;
  bool executable = false;
  bool is_link = false;
};

inline constexpr std::string_view change_names[] = {"added", "modified", "deleted"};

// Such changes are saved for another grading, and not shown.
bool is_in_git_folder(std::string_view path);

// The bulk of a trial, which stays on disk until it is asked for.
struct Evidence {
  agent::Transcript transcript;
  std::vector<FileChange> changes;
  bool are_changes_whole = true;
  std::string errors;  // The engine's stderr.
};

}  // namespace hone::eval
