#pragma once

#include "agent/engine_settings.hpp"

// The coding agents that people use, each driven through its own command line.
namespace hone::agent {

std::unique_ptr<Engine> open_claude_code(const EngineSettings& settings);
std::unique_ptr<Engine> open_codex(const EngineSettings& settings);
std::unique_ptr<Engine> open_opencode(const EngineSettings& settings);
std::unique_ptr<Engine> open_qwen_code(const EngineSettings& settings);
std::unique_ptr<Engine> open_qoder(const EngineSettings& settings);

}  // namespace hone::agent
