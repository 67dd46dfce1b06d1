#pragma once

#include <mutex>
#include <set>

#include "agent/adapters/access.hpp"
#include "agent/recorder.hpp"

namespace hone::agent {

using Words = std::vector<std::string>;

// What is fixed about an agent.
struct Product {
  std::string_view title;
  std::string_view program;
  std::string_view package;  // On npm.
  std::string_view skills_folder;
  std::string_view how_to_log_in;
};

// The file in which an agent keeps its tokens. A refresh token works once, so a copy would ruin the original.
struct Login {
  Path file;
  std::string place_in_home;
  // When it needs refreshing, in seconds since 1970. Zero if never.
  std::function<uint64_t(const nlohmann::json& content)> expiry;
};

// What all outside agents share. Each runs in a scratch HOME, so of the user's it has only what is given
// here.
class Adapter : public Engine {
 public:
  std::string skills_folder() const final { return std::string(product_.skills_folder); }
  void adapt(sandbox::Settings& settings) const override;
  std::string make_ready(sandbox::Sandbox& sandbox, Deadline deadline) const override;
  std::vector<std::string> secrets() const final;
  std::vector<std::string> caveats() const override;

  const EngineSettings& settings() const { return settings_; }
  const Access& access() const { return access_; }
  Speaker speaker() const;
  // The agent's program with these arguments, and the variables that all its runs get.
  sandbox::Command command(const sandbox::Sandbox& sandbox, const Words& arguments) const;
  // Whether the sandbox keeps the agent from the rest of the machine.
  bool is_contained() const { return is_remote() || settings_.is_confined; }
  bool is_remote() const { return settings_.backend != sandbox::Backend::machine; }

  // If trials all refreshed a login at once, all but one would be refused. So while it is about to expire,
  // this lets one run at a time.
  std::unique_lock<std::timed_mutex> await_login(Deadline deadline) const;

 protected:
  Adapter(const Product& product, EngineSettings settings, Access access);

  // For constructors. The values of those that are named as keys are secrets.
  void set_variables(const sandbox::Variables& variables);
  void keep_secret(const std::vector<std::string>& secrets) const;
  // Does nothing if there is no such file, or it cannot be shared.
  void share_login(Login login);

  const std::optional<Login>& login() const { return login_; }
  bool does_login_expire_within(std::chrono::seconds time) const;

 private:
  std::optional<std::string> find_version(sandbox::Sandbox& sandbox, Deadline deadline) const;
  void install(sandbox::Sandbox& sandbox, Deadline deadline) const;
  std::string package() const;

  Product product_;
  EngineSettings settings_;
  Access access_;
  sandbox::Variables variables_;
  std::optional<Login> login_;

  mutable std::timed_mutex login_mutex_;
  mutable std::mutex version_mutex_;
  mutable std::string version_;  // Of this machine's.
  mutable std::mutex secrets_mutex_;
  mutable std::set<std::string> secrets_;
};

}  // namespace hone::agent
