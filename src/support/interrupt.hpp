#pragma once

namespace hone {

// Thrown after Ctrl-C, SIGTERM or SIGHUP, so that destructors stop children and remove half-made folders.
// It is no std::exception, so that code which turns failures into findings lets it pass.
struct Interrupted {
  int signal;
};

// A second signal ends the process at once, and kills the process groups that are noted here.
void note_child_group(int group);
void forget_child_group(int group);

void catch_interrupts();
void throw_if_interrupted();
// Becomes readable on an interrupt, for use with poll().
int interrupt_descriptor();

}  // namespace hone
