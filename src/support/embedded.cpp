#include "support/embedded.hpp"

#include "support/error.hpp"

namespace hone {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.content;
  }
  throw Error(ErrorCode::internal, "this build of hone lacks " + std::string(path));
}

}  // namespace hone
