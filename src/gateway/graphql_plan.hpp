#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "action/call.hpp"

// graphql-js reads, validates and answers a request, all but its actions (see graphql/plan.ts). It leaves a
// plan of the calls to make and of what to select from each result, so that results never pass through
// JavaScript.
namespace hone::gateway {

struct Selection {
  enum class Kind : uint8_t { string, int32, int64, number, boolean, json, list, object, constant };

  std::string key;       // In the response. It is a GraphQL name, which needs no escapes.
  std::string property;  // In the action's result. For a constant, its JSON text.
  Kind kind = Kind::json;
  std::vector<Selection> parts;  // An object's fields, or the one that each item of a list gets.
};

struct PlannedCall {
  std::string skill;
  std::string action;
  std::string params;
  std::string locations;  // JSON, for errors.
};

struct Plan {
  unsigned status = 200;
  std::string response;  // The whole of it, if there are no calls.
  bool is_serial = false;
  std::vector<std::shared_ptr<const Selection>> fields;
  std::vector<PlannedCall> calls;   // One for each field that is no constant, in order.
  std::vector<std::string> errors;  // Each is JSON.
  size_t bytes = 0;                 // Roughly what it holds.
};

// `results` has one for each of the plan's calls.
std::string graphql_response(const Plan& plan, std::span<const action::CallResult> results);

}  // namespace hone::gateway
