#pragma once

#include <mutex>

#include "eval/grade/model_judge.hpp"
#include "eval/run/options.hpp"
#include "eval/trial/scrubber.hpp"
#include "eval/trial/simulator.hpp"

namespace hone::eval {

// All that the trials of one case share.
struct PreparedCase {
  std::shared_ptr<const Fixture> fixture;
  std::vector<McpFixture> servers;
  std::vector<sandbox::Share> shares;  // The files that its real servers are started from.
  std::vector<Panel> panels;
  bool is_judged_free = true;
  Fingerprint fingerprint;  // Less the skill and the engine's version.
};

// Opens each engine, and reads each fixture, once for a run. Safe from any thread.
class Preparation {
 public:
  Preparation(const Suite& suite, const Overrides& overrides, const Path& home);

  const PreparedCase& of(const Case& subject);
  // These two are whole once the cases have been prepared.
  Scrubber scrubber();
  std::vector<std::string> caveats();
  const Simulator* simulator() const { return simulator_.get(); }

  const agent::EngineSettings settings;
  const std::unique_ptr<agent::Engine> engine;
  const Environment environment;

 private:
  PreparedCase prepare(const Case& subject);
  McpFixture expanded(McpFixture fixture, PreparedCase& prepared);
  std::string add_panel(const Judge& judge, PreparedCase& prepared);
  void note(const agent::Engine& opened);

  const Suite& suite_;
  const Overrides overrides_;
  const Fingerprint common_;

  std::mutex mutex_;
  std::map<const Case*, PreparedCase> cases_;
  std::map<Path, std::pair<std::shared_ptr<const Fixture>, std::string>> fixtures_;
  std::map<std::string, std::pair<agent::EngineSettings, std::unique_ptr<agent::Engine>>> judges_;
  std::unique_ptr<Simulator> simulator_;
  Scrubber scrubber_;
  std::vector<std::string> caveats_;
};

}  // namespace hone::eval
