#pragma once

#include "support/json.hpp"

namespace hone {

// Fills in an embedded inja template. Values go in as they are; `xml(value)` and `markdown(value)` make one
// plain text in those languages.
std::string render_template(std::string_view path, const nlohmann::json& values);

std::string xml_escaped(std::string_view text);
// On one line, so that it is safe in a table too.
std::string markdown_escaped(std::string_view text);

}  // namespace hone
