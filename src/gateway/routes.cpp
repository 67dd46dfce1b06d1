#include "gateway/routes.hpp"

#include "gateway/dashboard.hpp"
#include "gateway/host_check.hpp"
#include "gateway/mcp_endpoint.hpp"
#include "gateway/runtime_api.hpp"
#include "support/error_text.hpp"
#include "support/format.hpp"

namespace hone::gateway {

bool Routes::Route::has_path(std::string_view asked) const {
  return path.ends_with('/') ? asked.starts_with(path) : asked == path;
}

Routes::Routes(Gateway& gateway, Keyring keyring, std::vector<std::string> allowed_hosts)
    : gateway_(gateway),
      keyring_(std::move(keyring)),
      allowed_hosts_(std::move(allowed_hosts)),
      graphql_(gateway.loop(), gateway.dispatcher(), gateway.log()),
      routes_(make_routes()) {
  for (std::string& host : allowed_hosts_) host = host_name_of(host);
}

std::vector<Routes::Route> Routes::make_routes() {
  constexpr bool for_owner = true;
  return {
      {"POST", "/execute",
       [this](const Visit& visit) {
         execute(gateway_.dispatcher(), *visit.view, visit.request.body, visit.respond);
       }},
      {"POST", "/api/graphql",
       [this](const Visit& visit) { graphql_.answer(visit.view, visit.request.body, visit.respond); }},
      {"POST", "/mcp",
       [this](const Visit& visit) {
         answer_mcp(gateway_.mcp_server_for(visit.view->caller), visit.request, visit.respond);
       }},
      {"GET", "/mcp", [](const Visit& visit) { visit.respond(open_mcp_stream(visit.request)); }},
      {"GET", "/manifests", [](const Visit& visit) { visit.respond(list_manifests(visit.view->catalogue)); }},
      {"GET", "/manifest/",
       [](const Visit& visit) { visit.respond(show_manifest(visit.view->catalogue, visit.name)); }},
      {"GET", "/api/skills",
       [](const Visit& visit) { visit.respond(dashboard_catalogue(visit.view->catalogue)); }, for_owner},
      {"GET", "/api/skills/",
       [](const Visit& visit) { visit.respond(dashboard_skill(visit.view->catalogue, visit.name)); },
       for_owner},
      {"POST", "/api/credentials/",
       [](const Visit& visit) {
         visit.respond(change_credentials(visit.view->catalogue, visit.name, visit.request.body));
       },
       for_owner},
      {"GET", "/api/calls",
       [this](const Visit& visit) { visit.respond({.body = gateway_.log().recent_calls()}); }, for_owner},
  };
}

Admission Routes::admit(const Request& request) {
  if (std::optional<Response> refusal = refusal_of_foreign(request, allowed_hosts_))
    return std::move(*refusal);
  if (request.method == "GET" && request.path == "/health") return Response{.body = R"({"ok":true})"};
  std::shared_ptr<const Caller> caller = caller_of(request);
  if (request.method == "GET" && request.path == "/") return dashboard_page(caller.get());
  if (!caller)
    return error_response(401, "A valid token is needed, as in `Authorization: Bearer TOKEN`", ask_for_token);
  return find_route(request, std::move(caller));
}

std::shared_ptr<const Caller> Routes::caller_of(const Request& request) try {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view header = request.header("Authorization");
  if (!equal_ignoring_case(header.substr(0, scheme.size()), scheme)) return nullptr;
  return keyring_.find(trim(header.substr(scheme.size())));
} catch (const Error& error) {
  gateway_.log().event("error", "problem", with_hint(error));
  return nullptr;
}

Admission Routes::find_route(const Request& request, std::shared_ptr<const Caller> caller) {
  std::vector<std::string_view> methods;
  for (const Route& route : routes_) {
    if (!route.has_path(request.path)) continue;
    if (route.is_for_owner && !caller->is_owner()) return error_response(403, "This needs the owner's token");
    if (route.method != request.method) {
      methods.push_back(route.method);
      continue;
    }
    return [this, &route, caller = std::move(caller)](const Request& whole, Respond respond) {
      answer(route, {.request = whole,
                     .view = gateway_.view_for(caller),
                     .name = percent_decode(whole.path.substr(route.path.size())),
                     .respond = std::move(respond)});
    };
  }
  if (methods.empty()) return error_response(404, "Not found");
  return error_response(405, "Method not allowed", formatted("Allow: {}\r\n", join(methods, ", ")));
}

void Routes::answer(const Route& route, const Visit& visit) try {
  route.answer(visit);
} catch (const Error& error) {
  // Only the owner's routes throw these, for what the vault refuses.
  const bool is_bad_request = error.code() == ErrorCode::usage || error.code() == ErrorCode::invalid_input;
  visit.respond(error_response(is_bad_request ? 400 : 500, with_hint(error)));
} catch (const std::exception& error) {
  gateway_.log().event("error", "fault", error.what());
  visit.respond(error_response(500, "Internal server error"));
}

}  // namespace hone::gateway
