#pragma once

#include "agent/adapters/session.hpp"

namespace hone::agent {

// A session whose events are those of Claude Code's `stream-json`, which Qwen Code and Qoder imitate.
class MessageStream : public Session {
 protected:
  using Session::Session;

  void read_event(const nlohmann::json& event, Recorder& recorder) final;
  bool conclude(const sandbox::Result& result, Recorder& recorder) override;
  bool invokes(std::string_view message, const PlacedSkill& skill) const final;

  // Writes the file for --mcp-config, and returns its path.
  std::string put_mcp_config() const;

  virtual void read_start(const nlohmann::json& event, Recorder& recorder);
  virtual void read_call(const nlohmann::json& block, Recorder& recorder);
  // Sets the answer's usage and cost from the closing event.
  virtual void read_totals(const nlohmann::json& event, Answer& answer);

 private:
  void read_system(const nlohmann::json& event, Recorder& recorder);
  void read_assistant(const nlohmann::json& event, Recorder& recorder);
  void read_result(const nlohmann::json& event, Recorder& recorder);

  bool has_result_ = false;
};

// Usage in the form of Anthropic's API, whose input leaves out what is cached.
model::Usage anthropic_usage(const nlohmann::json& usage);

}  // namespace hone::agent
