#pragma once

#include "eval/suite/case.hpp"

// Values that are taken from one reply, for a later turn. Each function throws an Error that says what is
// wrong.
namespace hone::eval {

void check_capture(const Capture& capture);
std::string captured_value(const Capture& capture, const std::string& reply);
// Replaces each {{name}}.
std::string with_captures(const std::string& text, const sandbox::Variables& values);

}  // namespace hone::eval
