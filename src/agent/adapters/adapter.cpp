#include "agent/adapters/adapter.hpp"

#include "agent/adapters/users_setup.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

// Agents refresh a token that has less than this left.
constexpr std::chrono::minutes refresh_margin{5};
constexpr std::string_view install_folder = ".hone/agent";
constexpr std::string_view proxy_variables = "(?i)^(https?|all|no)_proxy$";
constexpr std::string_view certificate_variables = "^(SSL_CERT_FILE|NODE_EXTRA_CA_CERTS)$";

}  // namespace

Adapter::Adapter(const Product& product, EngineSettings settings, Access access)
    : product_(product), settings_(std::move(settings)), access_(std::move(access)) {
  keep_secret(credentials_in({{"key", access_.endpoint.key}}));
  if (is_remote() || access_.is_steered) return;
  variables_ = users_variables(proxy_variables);
  variables_.merge(users_variables(certificate_variables));
}

void Adapter::set_variables(const sandbox::Variables& variables) {
  for (const auto& [name, value] : variables) variables_[name] = value;
  keep_secret(credentials_in(variables));
}

void Adapter::keep_secret(const std::vector<std::string>& secrets) const {
  const std::scoped_lock lock(secrets_mutex_);
  secrets_.insert(secrets.begin(), secrets.end());
}

// A login's tokens change as it is refreshed, and the old ones stay secret.
std::vector<std::string> Adapter::secrets() const {
  if (login_) keep_secret(credentials_in(read_users_json(login_->file)));
  const std::scoped_lock lock(secrets_mutex_);
  return {secrets_.begin(), secrets_.end()};
}

void Adapter::share_login(Login login) {
  if (settings_.backend == sandbox::Backend::opensandbox || !is_file(login.file)) return;
  keep_secret(credentials_in(read_users_json(login.file)));
  login_ = std::move(login);
}

bool Adapter::does_login_expire_within(std::chrono::seconds time) const {
  const uint64_t expiry = login_ ? login_->expiry(read_users_json(login_->file)) : 0;
  return expiry > 0 && std::cmp_less(expiry, std::time(nullptr) + time.count());
}

std::unique_lock<std::timed_mutex> Adapter::await_login(Deadline deadline) const {
  if (!does_login_expire_within(refresh_margin)) return {};
  std::unique_lock lock(login_mutex_, deadline);
  return does_login_expire_within(refresh_margin) ? std::move(lock) : std::unique_lock<std::timed_mutex>();
}

void Adapter::adapt(sandbox::Settings& settings) const {
  if (login_) settings.shares.push_back({login_->file, login_->place_in_home, true});
  if (is_remote()) return;
  for (const auto& [name, path] : users_variables(certificate_variables)) {
    if (is_file(path)) settings.shares.push_back({.source = path});
  }
}

std::vector<std::string> Adapter::caveats() const {
  if (is_contained()) return {};
  return {
      formatted("With no sandbox, {} may load skills and memory files from the folders above the workspace.",
                product_.title)};
}

Speaker Adapter::speaker() const {
  const std::string& key_hint = access_.endpoint.key_hint;
  Speaker speaker{.title = std::string(product_.title), .login_hint = key_hint};
  if (!access_.uses_own_login) return speaker;
  speaker.login_hint = settings_.backend == sandbox::Backend::opensandbox
                           ? "a login cannot be shared with OpenSandbox, so " + key_hint
                           : formatted("{}, or {}", product_.how_to_log_in, key_hint);
  return speaker;
}

sandbox::Command Adapter::command(const sandbox::Sandbox& sandbox, const Words& arguments) const {
  sandbox::Command command{.variables = variables_};
  if (is_remote()) {
    command.arguments = {"sh", "-c", R"(PATH="$0/bin:$PATH"; exec "$@")",
                         path_in(sandbox.home(), install_folder)};
  }
  command.arguments.emplace_back(product_.program);
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

std::string Adapter::package() const {
  return formatted("{}@{}", product_.package, settings_.version.empty() ? "latest" : settings_.version);
}

std::optional<std::string> Adapter::find_version(sandbox::Sandbox& sandbox, Deadline deadline) const {
  static const Regex number(R"(\d+\.\d+\.\d+(-[\w.]+)?)");
  sandbox::Command asking = command(sandbox, {"--version"});
  asking.folder = sandbox.home();
  asking.deadline = deadline;
  const sandbox::Result result = sandbox.run(asking);
  if (result.exit_code == 127) return std::nullopt;
  const std::optional<Match> match = number.find(result.output);
  if (result.exit_code == 0 && match) return std::string(match->range.in(result.output));
  throw Error(ErrorCode::missing_tool,
              formatted("`{} --version` {}", product_.program,
                        result.timed_out ? "did not finish in time"
                                         : "failed: " + shortened(trim(result.errors), 200)),
              formatted("install it again with `npm install -g {}`", package()));
}

void Adapter::install(sandbox::Sandbox& sandbox, Deadline deadline) const {
  const sandbox::Result result =
      sandbox.run({.arguments = {"npm", "install", "--global", "--prefix",
                                 path_in(sandbox.home(), install_folder), package()},
                   .folder = sandbox.home(),
                   // From npm 12, a package's install script runs only if it is named.
                   .variables = {{"npm_config_allow_scripts", std::string(product_.package)}},
                   .deadline = deadline});
  if (result.exit_code == 0) return;
  throw Error(ErrorCode::missing_tool,
              formatted("{} cannot be installed in the image: {}", product_.title,
                        result.timed_out ? "it took too long" : shortened(trim(result.errors), 200)),
              formatted("use an image that has {}, or one with npm and a network", package()));
}

std::string Adapter::make_ready(sandbox::Sandbox& sandbox, Deadline deadline) const {
  std::unique_lock lock(version_mutex_, std::defer_lock);
  if (!is_remote()) {
    lock.lock();
    if (!version_.empty()) return version_;
  }
  std::optional<std::string> version = find_version(sandbox, deadline);
  const auto is_wanted = [&] {
    return version && (settings_.version.empty() || *version == settings_.version);
  };
  if (is_remote() && !is_wanted()) {
    install(sandbox, deadline);
    version = find_version(sandbox, deadline);
  }
  if (!is_wanted()) {
    throw Error(ErrorCode::missing_tool,
                version
                    ? formatted("{} is at version {}, and the suite asks for {}", product_.title, *version,
                                settings_.version)
                    : formatted("{} is not installed: `{}` is not on PATH", product_.title, product_.program),
                formatted("run `npm install -g {}`, or choose another engine with --engine", package()));
  }
  if (lock) version_ = *version;
  return *version;
}

}  // namespace hone::agent
