#pragma once

#include "script/context.hpp"

namespace hone::action {

// The functions of sdk/worker/host.d.ts that only convert: text, JSON, base64; and random bytes.
void add_byte_functions(script::Context& context, const script::Value& host);

}  // namespace hone::action
