#include "model/service.hpp"

#include <charconv>
#include <ctime>

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::model {
namespace {

using Kind = Failure::Kind;
using std::chrono::milliseconds;

constexpr int most_attempts = 5;
constexpr milliseconds first_pause{500};
constexpr std::chrono::seconds longest_pause{60};

bool mentions(std::string_view body, std::initializer_list<std::string_view> phrases) {
  const std::string text = lower_case(body);
  return std::ranges::any_of(phrases, [&](auto phrase) { return contains(text, phrase); });
}

// The APIs have no common code for these three, so they are known by the words of each service.
bool is_out_of_credit(std::string_view body) {
  return mentions(body,
                  {"insufficient_quota", "credit balance is too low", "billing_error", "api usage limits"});
}

bool is_too_long(std::string_view body) {
  return mentions(body,
                  {"exceeds the context length", "exceeds the available context", "context_length_exceeded",
                   "maximum context length", "prompt is too long", "request_too_large"});
}

bool takes_no_tools(std::string_view body) {
  return mentions(body, {"does not support tools", "support tool use", "enable-auto-tool-choice",
                         "tools param requires", "tools is not supported", "'tools' is not supported"});
}

Kind kind_of(const HttpResponse& response) {
  if (response.status == 401 || is_out_of_credit(response.body)) return Kind::lasting;
  if (takes_no_tools(response.body)) return Kind::no_tools;
  if (is_too_long(response.body)) return Kind::too_long;
  const bool is_refused = response.status < 400 || (response.status >= 402 && response.status <= 405);
  return is_refused ? Kind::lasting : Kind::passing;
}

// Retry-After is a number of seconds, or a date.
std::optional<milliseconds> asked_pause(const HttpResponse& response) {
  const std::string text(response.header("retry-after"));
  double seconds = 0;
  if (std::tm date{}; strptime(text.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date) != nullptr) {
    seconds = std::difftime(timegm(&date), std::time(nullptr));
  } else if (std::from_chars(text.data(), text.data() + text.size(), seconds).ec != std::errc()) {
    return std::nullopt;
  }
  return milliseconds(seconds > 0 ? static_cast<int64_t>(std::min(seconds, 1e9) * 1000) : 0);
}

std::vector<HttpHeader> headers_for(const Endpoint& endpoint) {
  std::vector<HttpHeader> headers = {{"Content-Type", "application/json"}};
  const bool is_anthropic = endpoint.protocol == Protocol::anthropic;
  if (is_anthropic) headers.push_back({"anthropic-version", "2023-06-01"});
  if (!endpoint.key.empty())
    headers.push_back(is_anthropic ? HttpHeader{"x-api-key", endpoint.key}
                                   : HttpHeader{"Authorization", "Bearer " + endpoint.key});
  return headers;
}

Failure broken_exchange(const Endpoint& endpoint, const HttpError& error) {
  switch (error.kind) {
    case HttpError::Kind::timed_out:
      return {Kind::timed_out, formatted("{} did not finish in time", endpoint.label())};
    case HttpError::Kind::dropped:
      return {Kind::passing,
              formatted("the connection to {} dropped before the answer was whole", endpoint.label())};
    default:
      if (endpoint.protocol != Protocol::ollama) return {Kind::lasting, error.what(), error.hint()};
      return {
          Kind::lasting, formatted("Ollama does not answer at {}", endpoint.base_url),
          "install it from https://ollama.com/download, start it with `ollama serve`, and get a model with "
          "`ollama pull qwen3:4b`; or choose another with --model openai/NAME or anthropic/NAME"};
  }
}

}  // namespace

std::string Service::call(const Call& call) {
  for (int attempts = 1;; ++attempts) {
    HttpResponse response = attempt(call);
    if (response.status / 100 == 2) return std::move(response.body);
    const Failure failure = refusal(response);
    const bool is_busy = response.status == 408 || response.status == 429 || response.status >= 500;
    if (failure.kind != Kind::passing || !is_busy || !call.is_retried) throw Failure(failure);
    const milliseconds pause = asked_pause(response).value_or(first_pause * (1 << (attempts - 1)));
    const std::string wait = formatted("{:g} s", static_cast<double>(pause.count()) / 1000);
    if (attempts == most_attempts)
      throw Failure(Kind::passing, formatted("{} (tried {} times)", failure.what(), attempts),
                    "try again later");
    if (pause > longest_pause || pause > time_until(call.deadline))
      throw Failure(Kind::passing, failure.what(),
                    formatted("it asks for a wait of {}: try again then", wait));
    if (call.on_note) call.on_note(formatted("{}; trying again in {}", failure.what(), wait));
    sleep_until(deadline_in(pause));
  }
}

HttpResponse Service::attempt(const Call& call) {
  if (has_passed(call.deadline)) throw Failure(Kind::timed_out, "the time is up");
  HttpRequest request{.url = parse_url(endpoint.base_url),
                      .most_bytes = largest_reply,
                      .timeout = time_until(call.deadline),
                      .method = call.body.empty() ? "GET" : "POST",
                      .headers = headers_for(endpoint),
                      .body = call.body};
  request.url.path = (request.url.path == "/" ? "" : request.url.path) + call.path;
  if (call.on_body) {
    request.on_body = [&](const HttpResponse& /*head*/, std::string_view bytes) {
      call.on_body(bytes);
      return true;
    };
  }
  try {
    return client_.send(request);
  } catch (const HttpError& error) {
    throw broken_exchange(endpoint, error);
  }
}

std::string Service::complaint_in(std::string_view body) const {
  const nlohmann::json document = parse_json(body);
  std::string text = text_at(value_at(document, "error"), "message");
  if (text.empty()) text = text_at(document, "error");
  if (text.empty()) text = body;
  return shortened(trim(endpoint.key.size() < 8 ? text : replace_all(text, endpoint.key, "[key]")), 400);
}

Failure Service::refusal(const HttpResponse& response) const {
  const Kind kind = kind_of(response);
  std::string hint;
  if (response.status < 400)
    hint = "a redirect is not followed, since the key would go with it: give the final address";
  if (response.status == 401 || response.status == 403) hint = endpoint.key_hint;
  if (response.status == 404) {
    hint = endpoint.protocol == Protocol::ollama ? formatted("get it with `ollama pull {}`", endpoint.name)
                                                 : "check the model's name and the base URL";
  }
  if (response.status == 404 && endpoint.protocol == Protocol::ollama && contains(endpoint.name, "/"))
    hint += "; if that is a provider's model, set PROVIDER_BASE_URL";
  if (kind == Kind::too_long)
    hint = "shorten the prompt or the skill, or choose a model with a larger window";
  return {kind,
          formatted("{} answered {}: {}", endpoint.label(), response.status, complaint_in(response.body)),
          hint};
}

nlohmann::json Service::read_event(std::string_view text) const {
  nlohmann::json event = parse_json(text);
  if (!event.is_object())
    throw Failure(Kind::passing,
                  formatted("{} sent something that is not JSON: {}", endpoint.label(), complaint_in(text)));
  if (value_at(event, "error").is_null()) return event;
  throw Failure(is_too_long(text) ? Kind::too_long : Kind::passing,
                formatted("{} failed in mid-answer: {}", endpoint.label(), complaint_in(text)));
}

Failure Service::unfinished() const {
  return {Kind::passing, formatted("the stream from {} ended before the answer was whole", endpoint.label()),
          "try again; if it always does, check the base URL and that the server can stream"};
}

}  // namespace hone::model
