#pragma once

#include "eval/trial/arm.hpp"
#include "eval/trial/fixture.hpp"

// The parts of a Fingerprint. None holds a path of this machine, so the shards of a run agree.
namespace hone::eval {

std::string skills_digest(std::span<const PackedSkill> skills);
std::string fixture_digest(const Fixture& fixture);

// What the agent is told, and how long it has.
std::string case_digest(const Case& subject, const SimulatorSettings& simulator);
// What it finds in its workspace, and what its servers answer.
std::string context_digest(const Case& subject, std::string_view fixture,
                           std::span<const sandbox::Share> server_files);
// `panels` says, for each judge, which engine, model and skills it has.
std::string judge_digest(const Case& subject, std::span<const std::string> panels);

std::string engine_text(const agent::EngineSettings& engine);
std::string model_text(const agent::EngineSettings& engine);
std::string environment_text(const Environment& environment);

}  // namespace hone::eval
