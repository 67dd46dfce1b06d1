#pragma once

#include <span>
#include <string_view>

namespace hone {

// A file compiled into the program: "templates/..." as in the repository, "sdk/..." as cmake/sdk.cmake makes
// it.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

std::span<const EmbeddedFile> embedded_files();
std::string_view embedded_file(std::string_view path);

}  // namespace hone
