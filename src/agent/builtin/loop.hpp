#pragma once

#include "agent/builtin/catalogue.hpp"
#include "agent/builtin/engine.hpp"

namespace hone::agent {

// Asks the model, carries out the tools that it calls, and asks again, until it answers.
class Loop : public Conversation {
 public:
  // With no sandbox there are no tools.
  Loop(BuiltinOptions options, Setup setup, sandbox::Sandbox* sandbox);

  Answer say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) override;

 private:
  struct Turn;

  void equip(Turn& turn);
  void write_instructions(Turn& turn);
  void take_steps(Turn& turn);
  model::Reply ask(Turn& turn);
  void carry_out(model::Message& result, Turn& turn);

  BuiltinOptions options_;
  Setup setup_;
  sandbox::Sandbox* sandbox_;
  std::unique_ptr<model::Model> model_;
  Catalogue catalogue_;
  std::vector<Tool> tools_;
  std::vector<std::string> notes_;  // From whatever brought the tools.
  bool is_equipped_ = false;
  std::string instructions_;
  std::vector<model::Message> history_;
  uint64_t spent_ = 0;
};

}  // namespace hone::agent
