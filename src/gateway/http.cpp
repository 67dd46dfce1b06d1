#include "gateway/http.hpp"

#include "support/format.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace hone::gateway {

std::string_view Request::header(std::string_view name) const {
  const auto found =
      std::ranges::find_if(headers, [&](auto& each) { return equal_ignoring_case(each.first, name); });
  return found == headers.end() ? std::string_view() : found->second;
}

Response error_response(unsigned status, std::string_view message, std::string headers) {
  return {.status = status,
          .body = formatted(R"({{"error":{}}})", json_quoted(message)),
          .headers = std::move(headers)};
}

}  // namespace hone::gateway
