#pragma once

#include <string_view>

#include "gateway/catalogue.hpp"
#include "gateway/http.hpp"

// The page of web/dashboard, and what it asks for. web/dashboard/api.ts has the shapes.
namespace hone::gateway {

// It holds no data. A browser cannot send a token when it opens a page, so this is the body of the refusal
// too, and its script then asks for one. `caller` is null for a stranger.
Response dashboard_page(const Caller* caller);

Response dashboard_catalogue(const Catalogue& catalogue);
Response dashboard_skill(const Catalogue& catalogue, std::string_view name);
// Stores or removes credentials, and answers as dashboard_skill.
Response change_credentials(const Catalogue& catalogue, std::string_view name, std::string_view body);

}  // namespace hone::gateway
