#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/http.hpp"

namespace hone {

struct FormPart {
  std::string name;
  std::string file_name;  // Empty for a plain field.
  std::string_view content;
  std::string_view type = "application/octet-stream";
};

// Makes the parts the body of the request, as multipart/form-data.
void set_form(HttpRequest& request, std::span<const FormPart> parts);

}  // namespace hone
