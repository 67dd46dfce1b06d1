#pragma once

#include "model/endpoint.hpp"

namespace hone::model {

// As resolve_endpoint. A choice that names no model means HONE_MODEL, then the user's setting, and then a
// model that Ollama runs locally, so that a paid one is only ever used because the user named it.
Endpoint resolve_or_default(Choice choice);

}  // namespace hone::model
