#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "action/call.hpp"

// An action's schemas and results as MCP wants them: JSON Schema 2020-12, and always of an object.
//
// A result that is an object stays as it is, and any other goes under `result`. One that breaks its schema
// goes under `_unexpected`: clients would otherwise throw it away, and an agent would repeat what was already
// done.
namespace hone::gateway {

enum class ResultForm : uint8_t { unstated, object, wrapped };

struct OutputSchema {
  std::string text;
  ResultForm form = ResultForm::unstated;
};

std::string input_schema_of(std::string_view params);
// `returns` is empty if the action does not say.
OutputSchema output_schema_of(std::string_view returns);

// Empty if the form is unstated.
std::string structured_content(const action::CallResult& result, ResultForm form);

}  // namespace hone::gateway
