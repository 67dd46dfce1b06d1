#include "support/multipart.hpp"

#include "support/format.hpp"
#include "support/sha256.hpp"
#include "support/text.hpp"

namespace hone {
namespace {

// As browsers escape a name.
std::string escaped(std::string_view name) {
  return replace_all(replace_all(replace_all(name, "\"", "%22"), "\r", "%0D"), "\n", "%0A");
}

}  // namespace

void set_form(HttpRequest& request, std::span<const FormPart> parts) {
  std::vector<std::string_view> contents;
  for (const FormPart& part : parts) contents.push_back(part.content);
  // No content can hold its own hash.
  const std::string boundary = sha256_of_parts(contents);
  request.body.clear();
  for (const FormPart& part : parts) {
    const std::string file =
        part.file_name.empty() ? "" : formatted("; filename=\"{}\"", escaped(part.file_name));
    request.body +=
        formatted("--{}\r\nContent-Disposition: form-data; name=\"{}\"{}\r\nContent-Type: {}\r\n\r\n",
                  boundary, escaped(part.name), file, part.type);
    request.body.append(part.content).append("\r\n");
  }
  request.body += formatted("--{}--\r\n", boundary);
  std::erase_if(request.headers,
                [](auto& header) { return equal_ignoring_case(header.name, "content-type"); });
  request.headers.push_back({"Content-Type", "multipart/form-data; boundary=" + boundary});
}

}  // namespace hone
