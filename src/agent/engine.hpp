#pragma once

#include "agent/transcript.hpp"
#include "model/endpoint.hpp"
#include "model/usage.hpp"
#include "sandbox/sandbox.hpp"

// Messages in, a transcript out: hone's own agent, the agents that people use, and custom ones.
namespace hone::agent {

struct McpServer {
  std::string name;
  std::vector<std::string> command;  // For stdio. It runs in the sandbox.
  sandbox::Variables variables;
  std::string url;  // For Streamable HTTP.
  sandbox::Variables headers;
  bool is_users_own = false;  // The user named it, so the built-in engine runs it outside the sandbox.
};

// A skill whose files are already in the sandbox.
struct PlacedSkill {
  std::string name;
  std::string folder;  // As commands see it.
  std::string source;  // Its SKILL.md.
  std::vector<std::string> files;
};

// What one conversation starts from.
struct Setup {
  std::vector<PlacedSkill> skills;
  std::vector<McpServer> servers;
  size_t most_steps = 0;  // Calls of the model for each message of the user. Zero for no limit.
  // For a judge or a simulated user. The agent is given no tools, where that can be arranged.
  bool is_talk_only = false;
  // For a custom engine.
  std::string case_id;
  std::string variant;
};

struct Listener {
  // Called as soon as each event is known. False ends the answer there, as Ending::stopped.
  std::function<bool(const Event&)> on_event;
  // Pieces of the assistant's text, from the engines that stream it.
  std::function<void(std::string_view)> on_text;
  std::function<void(std::string_view)> on_note;
};

enum class Ending : uint8_t {
  completed,
  stopped,  // By the listener.
  limited,  // It reached the limit on steps or tokens.
  timed_out,
  failed,  // A crash, an outage, or a stream with no proper end. Another try may do better.
  fatal,   // No login, an expired one, a spending limit, an unknown model: every other try would fail too.
};

struct Answer {
  Ending ending = Ending::completed;
  std::string problem;  // For any other ending: the cause,
  std::string hint;     // and the next step.
  int exit_code = 0;
  std::string message;  // The last thing that the assistant said.
  Transcript events;    // Of this answer alone, less the user's messages. The caller numbers their turns.
  std::optional<model::Usage> usage;  // Of this answer alone, never of the whole session.
  std::optional<double> cost;         // In dollars, the same.
  std::string model;                  // As the engine reports it.
  std::string errors;                 // Its stderr.
  Tree artifacts;                     // Files that a custom engine hands back.
};

class Conversation {
 public:
  Conversation() = default;
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;
  virtual ~Conversation() = default;

  // One message, or all of them at once if the engine cannot resume. What goes wrong with the agent is an
  // Answer; it throws only if the sandbox fails, and Interrupted.
  virtual Answer say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) = 0;
};

// Shared by parallel trials, so its calls are safe from any thread.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Where it looks for skills, relative to the workspace. Empty if it has no such place.
  virtual std::string skills_folder() const = 0;
  virtual bool can_resume() const { return true; }
  // Adds what it needs to a sandbox that is about to be made, such as the login file.
  virtual void adapt(sandbox::Settings& /*settings*/) const {}
  // Finds the engine in a sandbox, or in a container installs it, and gives its version. Throws an Error if
  // it cannot be had, or is not the version that was asked for. Called for each trial, so it remembers what
  // it can.
  virtual std::string make_ready(sandbox::Sandbox& sandbox, Deadline deadline) const = 0;
  // The sandbox outlives the conversation.
  virtual std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const = 0;

  // Keys and tokens that it may hand to an agent, which must reach no report.
  virtual std::vector<std::string> secrets() const { return {}; }
  // What a reader of the results should know, such as that the adapter is unverified.
  virtual std::vector<std::string> caveats() const { return {}; }
};

}  // namespace hone::agent
