#include "gateway/runtime_api.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::gateway {
namespace {

constexpr size_t longest_session_id = 128;

struct Refusal {
  unsigned status;
  std::string message;
};

std::string manifest_text(const ServedSkill& skill) {
  const action::Manifest& manifest = skill.code->manifest;
  if (skill.actions.size() == manifest.actions.size()) return manifest.json;
  Json document = parse_ordered_json(manifest.json);
  Json actions = Json::object();
  for (const ServedAction& action : skill.actions)
    actions[action.definition->name] = std::move(document["actions"][action.definition->name]);
  document["actions"] = std::move(actions);
  return wire_text(document);
}

std::optional<Refusal> refusal_of(const Json& request, const Caller& caller) {
  if (!request.is_object()) return Refusal{400, "Invalid JSON body"};
  if (view_at(request, "skill").empty() || view_at(request, "action").empty())
    return Refusal{400, "Missing required fields: skill, action"};
  if (view_at(value_at(request, "sessionContext"), "sessionId").size() > longest_session_id)
    return Refusal{400, formatted("`sessionId` is over {} bytes", longest_session_id)};
  // The runtime's clients always send `credentials`, so an empty object means that there are none.
  const Json& credentials = value_at(request, "credentials");
  if (credentials.empty()) return std::nullopt;
  if (!caller.is_owner()) return Refusal{403, "Only the owner's token may send credentials with a request"};
  if (!credentials.is_object() || !std::ranges::all_of(credentials, &Json::is_string))
    return Refusal{400, "`credentials` must be an object of strings"};
  return std::nullopt;
}

action::Call call_of(const Json& request) {
  const Json& session = value_at(request, "sessionContext");
  action::Call call{.action = std::string(view_at(request, "action")),
                    .session = std::string(view_at(session, "sessionId"))};
  if (const Json& params = value_at(request, "params"); !params.is_null()) call.params = wire_text(params);
  if (const Json& cookies = value_at(session, "cookies"); cookies.is_array())
    call.cookies = wire_text(cookies);
  if (const Json& credentials = value_at(request, "credentials"); !credentials.empty())
    call.credentials = credentials.get<action::Credentials>();
  return call;
}

std::string failure_members(const action::Failure& failure) {
  return formatted(R"("success":false,"error":{},"code":{}{}{})", json_quoted(failure.message),
                   json_quoted(failure.code), failure.details.empty() ? "" : R"(,"details":)",
                   failure.details);
}

// `session` is empty unless the skill uses a browser.
Response response_of(const action::CallResult& result, const std::string& session) {
  std::string body = "{" + (result.failure ? failure_members(*result.failure) : R"("success":true)");
  if (!result.json.empty()) body.append(R"(,"result":)").append(result.json);
  if (!result.warning.empty()) body += R"(,"warning":)" + json_quoted(result.warning);
  if (!session.empty())
    body += formatted(R"(,"sessionMeta":{{"sessionId":{}}})", json_quoted(result.has_session ? session : ""));
  body += '}';
  if (result.failure && result.failure->kind == action::FailureKind::busy)
    return {.status = 503, .body = std::move(body), .headers = retry_soon};
  return {.status = result.failure ? 422U : 200U, .body = std::move(body)};
}

}  // namespace

Response list_manifests(const Catalogue& catalogue) {
  std::vector<std::string> manifests;
  for (const ServedSkill& skill : catalogue.skills) {
    if (skill.code) manifests.push_back(manifest_text(skill));
  }
  return {.body = formatted("[{}]", join(manifests, ","))};
}

Response show_manifest(const Catalogue& catalogue, std::string_view skill) {
  const ServedSkill* found = catalogue.find(skill);
  if (found == nullptr || !found->code) return error_response(404, "Skill not found: " + shortened(skill));
  return {.body = manifest_text(*found)};
}

void execute(Dispatcher& dispatcher, const View& view, std::string_view body, Respond respond) {
  const Json request = parse_ordered_json(body);
  if (const std::optional<Refusal> refusal = refusal_of(request, *view.caller)) {
    return respond({.status = refusal->status,
                    .body = formatted(R"({{"success":false,"error":{}}})", json_quoted(refusal->message))});
  }
  const std::string_view name = view_at(request, "skill");
  action::Call call = call_of(request);
  const ServedSkill* skill = view.catalogue.find(name);
  if (skill == nullptr || !skill->code || !skill->code->manifest.uses_browser) {
    call.session.clear();
  } else if (call.session.empty()) {
    call.session = random_text();
  }
  auto done = [respond = std::move(respond), session = call.session](const action::CallResult& result) {
    respond(response_of(result, session));
  };
  dispatcher.call(view, "execute", name, std::move(call), std::move(done));
}

}  // namespace hone::gateway
