#pragma once

#include "eval/run/options.hpp"

// Which engine and model each part of a run gets, and with which of the user's variables.
namespace hone::eval {

// What a suite's ${NAME} may read without being granted it.
inline constexpr const char* ambient_variables[] = {"HOME", "LANG", "PATH", "PWD", "TZ", "USER"};

inline constexpr std::string_view builtin_engine = "hone";

// PROVIDER/NAME, or a bare name of the engine's own provider. The address and key carry over only to that
// provider.
model::Choice choice_for(const agent::EngineSettings& engine, std::string_view name);

// For hone's own engine this asks Ollama, if no model is named.
agent::EngineSettings agent_settings(const Suite& suite, const Overrides& overrides);
// The agent's engine, unless that cannot call the judge's model.
agent::EngineSettings judge_settings(const agent::EngineSettings& agent, const Judge& judge,
                                     const Overrides& overrides);
SimulatorSettings simulator_settings(const Suite& suite, const agent::EngineSettings& agent);

// Whether its tokens cost nothing.
bool is_free(const agent::EngineSettings& engine);

}  // namespace hone::eval
