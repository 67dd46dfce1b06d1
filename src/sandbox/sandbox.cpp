#include "sandbox/sandbox.hpp"

#include "sandbox/machine.hpp"
#include "sandbox/remote/container.hpp"
#include "sandbox/remote/opensandbox.hpp"

namespace hone::sandbox {

std::unique_ptr<Sandbox> open_sandbox(const Settings& settings) {
  if (settings.backend == Backend::container) return open_container(settings);
  if (settings.backend == Backend::opensandbox) return open_opensandbox(settings);
  return open_machine(settings);
}

}  // namespace hone::sandbox
