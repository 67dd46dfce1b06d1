#pragma once

#include "agent/engine.hpp"
#include "cli/command.hpp"

namespace hone::cli {

// Shows a conversation as it happens: the answer on stdout, and activity on stderr.
class RunOutput {
 public:
  // Thrown through the engine when nobody reads stdout any more.
  struct ReaderGone {};

  RunOutput(Console& console, std::string model) : console_(console), model_(std::move(model)) {}

  // Says it, and shows the answer, or why there is none. That is also the result.
  std::optional<Error> exchange(agent::Conversation& conversation, std::span<const std::string> messages,
                                Deadline deadline);

  bool has_activation() const { return !agent::activated_skills(transcript_).empty(); }
  Exit finish(const std::optional<Error>& failure, const std::optional<Path>& workdir);

 private:
  void show_text(std::string_view text);
  void show_event(const agent::Event& event);
  void end_line();

  Console& console_;
  std::string model_;
  agent::Transcript transcript_;
  model::Usage usage_;
  std::string answer_;
  size_t turns_ = 0;
  bool is_in_line_ = false;
};

}  // namespace hone::cli
