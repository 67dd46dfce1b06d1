#pragma once

#include <functional>

#include "support/json.hpp"

// Keeping answers small enough for a model's context.
namespace hone::improve {

// Sets document[key] to the items that `offset` and `limit` in the arguments ask for, or as many as fit. If
// that is not all of them it also sets `total`, and if more follow, `nextOffset`.
void add_page(Json& document, std::string_view key, size_t total, const nlohmann::json& arguments,
              const std::function<Json(size_t)>& item);

// As JSON, with long texts cut in the middle and fractions rounded.
std::string compact_text(Json document);

}  // namespace hone::improve
