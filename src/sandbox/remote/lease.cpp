#include "sandbox/remote/lease.hpp"

#include <charconv>
#include <condition_variable>
#include <ctime>
#include <mutex>

#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"
#include "support/timestamp.hpp"

namespace hone::sandbox {
namespace {

using std::chrono::seconds;
using std::chrono::sys_seconds;
using std::chrono::system_clock;

constexpr seconds shortest_life{60};  // The least that the API takes.
constexpr seconds renewed_life{120};
constexpr seconds usual_ready_timeout{120};
constexpr seconds usual_request_timeout{30};
constexpr std::chrono::milliseconds poll_pause{200};
constexpr const char* time_format = "%Y-%m-%dT%H:%M:%S";
constexpr int execd_port = 44772;

std::string kwarg(const Settings& settings, const std::string& name) {
  const auto found = settings.kwargs.find(name);
  return found == settings.kwargs.end() ? "" : found->second;
}

Error bad_kwarg(std::string_view name, std::string_view expected) {
  return {ErrorCode::invalid_input, formatted("the environment's `kwargs.{}` is not {}", name, expected)};
}

seconds request_timeout(const Settings& settings) {
  const std::string text = kwarg(settings, "request_timeout_seconds");
  if (text.empty()) return usual_request_timeout;
  uint32_t count = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), count).ptr != text.data() + text.size() ||
      count == 0)
    throw bad_kwarg("request_timeout_seconds", "a whole number above zero");
  return seconds(count);
}

Url server_url(const std::string& address) {
  Url url = parse_url(contains(address, "://") ? address : "http://" + address);
  if (url.path.ends_with('/')) url.path.pop_back();
  if (!url.path.ends_with("/v1")) url.path += "/v1";
  return url;
}

// The server sees its own key and every key that an agent is given, so the user must have named it.
ServiceAddress server_address(const Settings& settings) {
  const std::string own(variable("OPENSANDBOX_BASE_URL"));
  const std::string given = kwarg(settings, "base_url");
  if (own.empty() && given.empty())
    throw Error(ErrorCode::usage, "hone does not know where the OpenSandbox server is",
                "set OPENSANDBOX_BASE_URL");
  ServiceAddress address{.url = server_url(given.empty() ? own : given),
                         .timeout = request_timeout(settings)};
  if (!settings.is_base_url_users && (own.empty() || server_url(own).origin != address.url.origin)) {
    throw Error(ErrorCode::usage,
                formatted("only the suite names the OpenSandbox server {}, which would see your keys",
                          address.url.origin),
                formatted("if you trust it, set OPENSANDBOX_BASE_URL={}", address.url.origin));
  }
  if (const std::string key(variable("OPENSANDBOX_API_KEY")); !key.empty())
    address.headers.push_back({"OPEN-SANDBOX-API-KEY", key});
  return address;
}

Json network_policy(const Settings& settings) {
  Json rules = Json::array();
  for (const std::string& host : settings.allowed_egress) {
    if (settings.has_network) rules.push_back({{"action", "allow"}, {"target", host}});
  }
  return {{"defaultAction", "deny"}, {"egress", rules}};
}

Json creation_body(const Settings& settings, seconds life) {
  const std::vector<std::string> idle = {"tail", "-F", "/dev/null"};
  Json body = {{"image", {{"uri", settings.image.empty() ? settings.sandbox_template : settings.image}}},
               {"entrypoint", settings.entrypoint.empty() ? idle : settings.entrypoint},
               {"resourceLimits", {{"cpu", "1"}, {"memory", "2Gi"}}},
               {"timeout", std::max(life, shortest_life).count()},
               {"metadata", settings.metadata}};
  body["metadata"]["created-by"] = "hone";
  if (!settings.has_network || !settings.allowed_egress.empty())
    body["networkPolicy"] = network_policy(settings);
  if (const std::string text = kwarg(settings, "extensions"); !text.empty()) {
    const Json extensions = parse_ordered_json(text);
    if (!extensions.is_object() || !std::ranges::all_of(extensions, &Json::is_string))
      throw bad_kwarg("extensions", "a JSON object of strings");
    body["extensions"] = extensions;
  }
  return body;
}

// By the server's clock, which may differ from ours. Its times are in UTC.
sys_seconds creation_time(const nlohmann::json& sandbox) {
  std::tm time{};
  const bool is_given = strptime(text_at(sandbox, "createdAt").c_str(), time_format, &time) != nullptr;
  return sys_seconds(seconds(is_given ? timegm(&time) : std::time(nullptr)));
}

Error not_ready(seconds timeout, std::string_view cause) {
  return {
      ErrorCode::unreachable, formatted("the sandbox was not ready after {} s: {}", timeout.count(), cause),
      "raise `ready_timeout_seconds`; if only the server can reach its sandboxes, set `use_server_proxy`"};
}

}  // namespace

Lease::Lease(const Settings& settings)
    : server_(server_address(settings)),
      ready_timeout_(settings.ready_timeout > seconds(0) ? settings.ready_timeout : usual_ready_timeout),
      lifetime_(settings.lifetime > seconds(0) ? settings.lifetime : std::chrono::years(1)),
      uses_server_proxy_(settings.use_server_proxy) {
  // A server may pull the image before it answers, and until then the life cannot be renewed.
  const seconds life = std::min(ready_timeout_ + shortest_life, lifetime_);
  HttpRequest creation = server_.post_request("/sandboxes", creation_body(settings, life));
  creation.timeout = std::max<std::chrono::milliseconds>(creation.timeout, ready_timeout_);
  const nlohmann::json sandbox = server_.ask(creation);
  const std::string id = text_at(sandbox, "id");
  if (id.empty()) {
    throw Error(ErrorCode::unreachable,
                formatted("{} does not answer as OpenSandbox does", creation.url.shown()),
                "check OPENSANDBOX_BASE_URL");
  }
  path_ = "/sandboxes/" + percent_encode(id);
  renewer_ = std::jthread([this, created = creation_time(sandbox)](const std::stop_token& stop) {
    renew_until_stopped(stop, created);
  });
}

Lease::~Lease() {
  renewer_ = {};
  HttpRequest deletion = server_.request("DELETE", path_);
  deletion.outlasts_interrupt = true;
  try {
    server_.send(deletion);
  } catch (...) {  // NOLINT(bugprone-empty-catch): it will expire.
  }
}

void Lease::renew_until_stopped(const std::stop_token& stop, sys_seconds created) const {
  OpenSandboxApi server(server_.address());
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  seconds life = std::min(ready_timeout_ + shortest_life, lifetime_);
  for (seconds pause{0}; !never.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
       pause = renewed_life / 4) {
    const auto age = std::chrono::ceil<seconds>(std::chrono::steady_clock::now() - asked_);
    const seconds wanted = std::min(age + renewed_life, lifetime_);
    if (wanted <= life) continue;
    try {
      server.send(server.post_request(path_ + "/renew-expiration",
                                      {{"expiresAt", time_text(system_clock::to_time_t(created + wanted))}}));
      life = wanted;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): there is time for three more tries.
    } catch (const Interrupted&) {
      return;
    }
  }
}

void Lease::await_running() {
  for (;; sleep_until(deadline_in(poll_pause))) {
    const nlohmann::json status = value_at(server_.ask(server_.request("GET", path_)), "status");
    const std::string state = text_at(status, "state");
    if (state == "Running") return;
    const std::string cause =
        formatted("its state is {} {}", shortened(state), shortened(text_at(status, "message"), 200));
    if (is_one_of(state, {"Failed", "Stopping", "Terminated"})) {
      throw Error(ErrorCode::unreachable, formatted("the sandbox did not start: {}", trim(cause)),
                  "check `image` and `entrypoint`");
    }
    if (has_passed(asked_ + ready_timeout_)) throw not_ready(ready_timeout_, trim(cause));
  }
}

ServiceAddress Lease::find_execd() {
  const nlohmann::json answer =
      server_.ask(server_.request("GET", formatted("{}/endpoints/{}", path_, execd_port),
                                  formatted("use_server_proxy={}", uses_server_proxy_)));
  const ServiceAddress& server = server_.address();
  // It comes without a scheme.
  const std::string endpoint = text_at(answer, "endpoint");
  ServiceAddress execd{.url = resolve_url(server.url, is_http(endpoint) ? endpoint : "//" + endpoint),
                       .timeout = server.timeout};
  if (execd.url.origin == server.url.origin) execd.headers = server.headers;
  for (const auto& header : value_at(answer, "headers").items())
    execd.headers.push_back({header.key(), as_text(header.value())});
  return execd;
}

ServiceAddress Lease::await_execd() {
  await_running();
  OpenSandboxApi execd(find_execd());
  for (;; sleep_until(deadline_in(poll_pause))) {
    try {
      execd.send(execd.request("GET", "/ping"));
      return execd.address();
    } catch (const Error& error) {
      if (has_passed(asked_ + ready_timeout_)) throw not_ready(ready_timeout_, error.what());
    }
  }
}

}  // namespace hone::sandbox
