#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "action/credentials.hpp"

namespace hone::action {

// For each call.
struct Limits {
  std::chrono::milliseconds time = std::chrono::seconds(30);
  std::chrono::milliseconds computing = std::chrono::seconds(5);
  size_t memory_bytes = 128'000'000;
  size_t body_bytes = 16'000'000;  // Of a request, a response, the parameters or the result.
};

// The defaults, less what HONE_CALL_SECONDS and its like change. Throws a usage error for a bad value.
Limits limits_from_environment();

struct Call {
  std::string action;
  std::string params = "{}";  // JSON. The worker parses and validates it.
  // If given, these are all the credentials that the skill gets, and they open no private address.
  std::optional<Credentials> credentials;
  // Calls of one skill with the same session and credentials share a browser page. With none, the page lasts
  // for this call. The name is the caller's to choose, and to keep apart from those of other callers.
  std::string session;
  std::string cookies;  // For a new session: a JSON array, as Playwright's addCookies takes it.
};

enum class FailureKind : uint8_t {
  unknown_action,
  bad_params,
  not_configured,  // A required credential is missing or withheld.
  thrown,          // By the action, or by a request that was refused or failed.
  over_limit,
  crashed,
  busy,  // Too many calls or workers; the action did not start.
};

struct Failure {
  FailureKind kind = FailureKind::thrown;
  std::string code;  // USER_INPUT_ERROR, AUTH_ERROR, HOST_NOT_ALLOWED, TIME_LIMIT, ..., or the skill's own.
  std::string message;
  std::string details;  // JSON, or empty.
};

// No text in it holds a secret.
struct CallResult {
  std::optional<Failure> failure;
  std::string json;          // Compact and valid. Empty if the action returned undefined.
  std::string warning;       // How the result breaks `returns`, if it does.
  bool has_session = false;  // A browser page is being kept for Call::session.
};

// As {"ok":false,"code":...,"error":...}, the line that scripts print too.
std::string failure_json(const Failure& failure);

// One use of ctx.log or console, without secrets.
struct LogEntry {
  std::string_view skill;
  std::string_view action;  // Empty outside a call.
  std::string_view level;   // debug, info, warn or error.
  std::string_view message;
  std::string_view fields;  // A JSON object, or empty.
};

struct RunnerOptions {
  Limits limits;
  std::chrono::milliseconds idle_time = std::chrono::seconds(60);  // After which a worker ends.
  std::function<void(const LogEntry&)> log;
};

}  // namespace hone::action
