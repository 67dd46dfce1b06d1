#include "support/template.hpp"

// The only file that includes inja, which is slow to compile.
#include <inja/inja.hpp>

#include "support/embedded.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone {

std::string xml_escaped(std::string_view text) {
  // XML has no way to write most control characters, nor these two.
  return inja::htmlescape(replace_all(replace_all(printable_lines(text), "\uFFFE", ""), "\uFFFF", ""));
}

std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(join(split(text, "\r\n"), " "))) {
    if (contains("\\`*_[]<>|&~$", {&byte, 1})) escaped += '\\';
    escaped += byte;
    // GitHub would notify the user that follows.
    if (byte == '@') escaped += "<!---->";
  }
  return escaped;
}

std::string render_template(std::string_view path, const nlohmann::json& values) {
  inja::Environment environment;
  environment.set_trim_blocks(true);
  environment.set_lstrip_blocks(true);
  environment.set_line_statement("%%");  // By default it is Markdown's ##.
  environment.add_callback("xml", 1, [](inja::Arguments& given) { return xml_escaped(as_text(*given[0])); });
  environment.add_callback("markdown", 1,
                           [](inja::Arguments& given) { return markdown_escaped(as_text(*given[0])); });
  return environment.render(embedded_file(path), values);
}

}  // namespace hone
