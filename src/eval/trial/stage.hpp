#pragma once

#include "eval/trial/arm.hpp"
#include "eval/trial/fixture.hpp"

namespace hone::eval {

// A fresh sandbox for one agent or judge, and the steps that furnish it. Each throws an Error if it fails.
class Stage {
 public:
  // Runs the set-up steps, and makes the engine ready. If no sandbox or engine can be had, the Mishap is
  // fatal.
  Stage(const Environment& environment, const agent::Engine& engine, Deadline deadline);

  sandbox::Sandbox& sandbox() { return *sandbox_; }
  const std::string& engine_version() const { return engine_version_; }

  // Their ${NAME}s have been expanded.
  std::vector<agent::McpServer> place_servers(std::span<const McpFixture> fixtures);
  std::vector<agent::PlacedSkill> place_skills(std::span<const PackedSkill> skills);
  void place_context(const Case& subject, const Fixture& fixture);
  // As an earlier agent left them.
  void replay(std::span<const FileChange> changes);

 private:
  void put(const std::string& folder, const Tree& files);
  void run(std::vector<std::string> arguments, std::string_view what, std::string input = {});
  void start_repository(const GitContext& git);

  const agent::Engine& engine_;
  Deadline deadline_;
  Path users_workspace_;
  std::unique_ptr<sandbox::Sandbox> sandbox_;
  std::string engine_version_;
};

}  // namespace hone::eval
