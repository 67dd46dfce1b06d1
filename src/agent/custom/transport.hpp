#pragma once

#include "agent/custom/templates.hpp"
#include "agent/recorder.hpp"

namespace hone::agent {

inline constexpr size_t largest_custom_reply = size_t{64} << 20U;

// One call of a custom engine.
struct Exchange {
  sandbox::Sandbox& sandbox;
  const Templates& templates;  // Its "session_input" is what the engine is to be given.
  Deadline deadline;
  Recorder& recorder;

  // The absolute form of a path. Throws if it is outside the workspace.
  std::string in_workspace(std::string_view path) const;
  void time_out() const;
};

// How a custom engine is reached. It is shared by parallel trials.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // The engine's reply. If there is none, the recorder has been told why.
  virtual std::optional<std::string> exchange(const Exchange& exchange) const = 0;
  // An artifact that the engine gives by its address. Nothing if it may not, or cannot, be fetched.
  virtual std::optional<std::string> fetch(const Exchange& /*exchange*/,
                                           const std::string& /*address*/) const {
    return std::nullopt;
  }
};

std::unique_ptr<Transport> local_transport(const EngineSettings& settings);
std::unique_ptr<Transport> http_transport(const CustomSettings& custom);

}  // namespace hone::agent
