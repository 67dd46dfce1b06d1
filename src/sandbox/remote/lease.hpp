#pragma once

#include <thread>

#include "sandbox/remote/opensandbox_api.hpp"

namespace hone::sandbox {

// One sandbox of an OpenSandbox server, deleted with this object. It is made with a short life, which a
// thread keeps renewing, so that the server removes it soon after hone is killed.
class Lease {
 public:
  // Asks for the sandbox, but does not wait for it.
  explicit Lease(const Settings& settings);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  // Waits until the sandbox runs and its execd answers.
  ServiceAddress await_execd();

 private:
  void await_running();
  ServiceAddress find_execd();
  void renew_until_stopped(const std::stop_token& stop, std::chrono::sys_seconds created) const;

  OpenSandboxApi server_;
  std::chrono::seconds ready_timeout_;
  std::chrono::seconds lifetime_;
  bool uses_server_proxy_;
  Deadline asked_ = std::chrono::steady_clock::now();
  std::string path_;
  std::jthread renewer_;
};

}  // namespace hone::sandbox
