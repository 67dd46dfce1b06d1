#include "lint/audit/file_check.hpp"

namespace hone::lint::rules {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view description;
  Level level;
};

constexpr Signature signatures[] = {
    {"\177ELF", "a compiled Linux program", Level::error},
    {"MZ", "a compiled Windows program", Level::error},
    {"\xCF\xFA\xED\xFE", "a compiled macOS program", Level::error},
    {"\xCE\xFA\xED\xFE", "a compiled macOS program", Level::error},
    {"\xCA\xFE\xBA\xBE", "a compiled macOS program or Java class", Level::error},
    {"\0asm"sv, "compiled WebAssembly", Level::warn},
    {"PK\3\4", "a zip archive", Level::warn},
    {"\x1F\x8B", "a gzip archive", Level::warn},
    {"\xFF\xFE", "UTF-16 text", Level::warn},
    {"\xFE\xFF", "UTF-16 text", Level::warn},
};

bool is_media(std::string_view path, std::string_view bytes) {
  constexpr std::string_view starts[] = {
      "\x89PNG",       "\xFF\xD8\xFF", "GIF8", "RIFF",    "%PDF",
      "\0\1\0\0"sv,    "\0\0\1\0"sv,   "OTTO", "wOFF",    "wOF2",
      "ttcf",          "true",         "ID3",  "OggS",    "fLaC",
      "\xFF\xFB",      "BM",           "II*",  "MM\0*"sv, "\x1A\x45\xDF\xA3",
      "\0\0\0\1Bud1"sv};
  const bool is_office =
      is_one_of(extension_of(path), {".docx", ".xlsx", ".pptx", ".potx", ".odt", ".ods", ".odp"});
  return (is_office && bytes.starts_with("PK")) || (bytes.size() > 8 && bytes.substr(4, 4) == "ftyp") ||
         std::ranges::any_of(starts, [&](std::string_view start) { return bytes.starts_with(start); });
}

void check_file(FileCheck& check) {
  if (check.bytes.substr(0, 8192).find('\0') == std::string_view::npos ||
      is_media(check.file.path, check.bytes))
    return;
  const auto* known =
      std::ranges::find_if(signatures, [&](auto& form) { return check.bytes.starts_with(form.start); });
  const Signature other = {"", extension_of(check.file.path) == ".pyc" ? "Python bytecode" : "a binary file",
                           Level::warn};
  const Signature& found = known != std::end(signatures) ? *known : other;
  check.report({.message = formatted("this is {}, which hone cannot look into", found.description),
                .hint = "ship plain text in UTF-8 instead, or make sure of where it came from",
                .level = found.level});
}

}  // namespace

extern const Rule binary = {
    .id = "binary",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "A file whose content cannot be reviewed",
    .explanation = R"md(
Compiled programs are errors, whatever their names. Bytecode, archives and other binary files are warnings. Pictures,
fonts, sound and office documents are not reported when they begin as their format does.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
