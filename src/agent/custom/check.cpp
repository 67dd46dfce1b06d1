#include "agent/custom/check.hpp"

#include "agent/custom/templates.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

void require(bool holds, const std::string& message, std::string hint = {}) {
  if (!holds) throw Error(ErrorCode::invalid_input, message, std::move(hint));
}

void check_path(std::string_view field, const std::string& path) {
  require(!path.starts_with('/') && !is_one_of("..", split(path, "/")),
          formatted("`{}` leaves the workspace", field), "write a path that is relative to it, without `..`");
}

}  // namespace

void check_custom(const CustomSettings& custom) {
  require(!custom.is_stateful || !custom.answers_in_text, "a stateful engine cannot answer in text",
          "it must return its `session_id`, so use `response_format: session_result`");
  require(custom.is_http || !custom.command.empty(), "the transport local needs `local.command`");
  require(!custom.is_http || !custom.url.empty(), "the transport http needs `http.url`");
  check_path("local.cwd", custom.folder);
  check_path("local.input_file", custom.input_file);
  check_path("local.output_file", custom.output_file);

  std::vector<std::string> exposed = custom.arguments;
  exposed.insert(exposed.end(),
                 {custom.command, custom.folder, custom.input_file, custom.output_file, custom.url});
  for (const CustomSettings::Upload& upload : custom.uploads) {
    check_path("http.files", upload.path);
    exposed.push_back(upload.path);
  }
  for (const std::string& text : exposed) refuse_secrets_in(text, custom.kwargs);
}

}  // namespace hone::agent
