#pragma once

#include "agent/adapters/adapter.hpp"

namespace hone::agent {

// A conversation with an outside agent. Each message is one run of its program, which gets the message on
// stdin, prints events as lines of JSON, and takes up the last run's session by its id.
class Session : public Conversation {
 public:
  Answer say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) final;

 protected:
  Session(const Adapter& adapter, sandbox::Sandbox& sandbox, Setup setup)
      : adapter_(adapter), sandbox_(sandbox), setup_(std::move(setup)) {}

  // Puts the agent's settings in place, and forgets what belongs to the last run.
  virtual sandbox::Command prepare() = 0;
  virtual void read_event(const nlohmann::json& event, Recorder& recorder) = 0;
  virtual void read_error_line(std::string_view /*line*/, Recorder& /*recorder*/) {}
  // Whether the last run printed the event that closes an answer. It may tell the recorder why not.
  virtual bool conclude(const sandbox::Result& result, Recorder& recorder) = 0;
  // Whether the message names the skill in the way that loads it. No event tells of that.
  virtual bool invokes(std::string_view /*message*/, const PlacedSkill& /*skill*/) const { return false; }

  const Adapter& adapter() const { return adapter_; }
  sandbox::Sandbox& sandbox() const { return sandbox_; }
  const Setup& setup() const { return setup_; }

  // Writes a file below HOME, and returns its path.
  std::string put_in_home(std::string path, std::string content) const;
  // The part of a session's totals that is new since the last call.
  model::Usage usage_since_last(const model::Usage& totals);

  std::string session_id;

 private:
  sandbox::Result run(sandbox::Command command, Recorder& recorder);
  void judge(const sandbox::Result& result, Recorder& recorder);

  const Adapter& adapter_;
  sandbox::Sandbox& sandbox_;
  Setup setup_;
  model::Usage totals_;
};

// The text parts of a message or a tool's result, which may be one string.
std::string text_of_content(const nlohmann::json& content);

// MCP servers in the form of .mcp.json.
Json mcp_servers_json(std::span<const McpServer> servers);

}  // namespace hone::agent
