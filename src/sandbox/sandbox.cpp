#include "sandbox/sandbox.hpp"

#include "sandbox/machine.hpp"

namespace hone::sandbox {

std::unique_ptr<Sandbox> open_sandbox(const Settings& settings) {
  return open_machine(settings);
}

}  // namespace hone::sandbox
