#pragma once

#include <string_view>

#include "gateway/dispatcher.hpp"
#include "gateway/http.hpp"

// The routes of @harro/skill-sdk's runtime, in its shapes.
namespace hone::gateway {

Response list_manifests(const Catalogue& catalogue);
Response show_manifest(const Catalogue& catalogue, std::string_view skill);
void execute(Dispatcher& dispatcher, const View& view, std::string_view body, Respond respond);

}  // namespace hone::gateway
