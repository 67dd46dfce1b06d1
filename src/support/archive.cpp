#include "support/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <clocale>
#include <ctime>
#include <memory>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/secrets.hpp"
#include "support/shared_library.hpp"

namespace hone {
namespace {

struct Libarchive {
  SharedLibrary library{"libarchive.so.13"};
  LIBRARY_FUNCTION(archive_, read_new);
  LIBRARY_FUNCTION(archive_, read_free);
  LIBRARY_FUNCTION(archive_, read_support_filter_gzip);
  LIBRARY_FUNCTION(archive_, read_support_format_tar);
  LIBRARY_FUNCTION(archive_, read_support_format_zip);
  LIBRARY_FUNCTION(archive_, read_open_memory);
  LIBRARY_FUNCTION(archive_, read_next_header);
  LIBRARY_FUNCTION(archive_, read_data);
  LIBRARY_FUNCTION(archive_, error_string);
  LIBRARY_FUNCTION(archive_, entry_pathname);
  LIBRARY_FUNCTION(archive_, entry_mode);
  LIBRARY_FUNCTION(archive_, entry_size);
  LIBRARY_FUNCTION(archive_, entry_symlink);
  LIBRARY_FUNCTION(archive_, entry_hardlink);
  LIBRARY_FUNCTION(archive_, write_new);
  LIBRARY_FUNCTION(archive_, write_free);
  LIBRARY_FUNCTION(archive_, write_set_format_gnutar);
  LIBRARY_FUNCTION(archive_, write_open);
  LIBRARY_FUNCTION(archive_, write_header);
  LIBRARY_FUNCTION(archive_, write_data);
  LIBRARY_FUNCTION(archive_, write_close);
  LIBRARY_FUNCTION(archive_, entry_new);
  LIBRARY_FUNCTION(archive_, entry_free);
  LIBRARY_FUNCTION(archive_, entry_set_pathname);
  LIBRARY_FUNCTION(archive_, entry_set_mode);
  LIBRARY_FUNCTION(archive_, entry_set_size);
  LIBRARY_FUNCTION(archive_, entry_set_mtime);
};

const Libarchive& libarchive() {
  static const Libarchive functions;
  return functions;
}

// libarchive converts names to the thread's locale, and hone's is "C", which has only ASCII.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

std::string text_of(const char* text) {
  return text != nullptr ? text : "";
}

class Reader {
 public:
  Reader(std::string_view name, ArchiveLimits limits) : name_(name), limits_(limits) {}

  Archive read(std::string_view bytes) {
    libarchive().read_support_filter_gzip(handle_.get());
    libarchive().read_support_format_tar(handle_.get());
    libarchive().read_support_format_zip(handle_.get());
    if (libarchive().read_open_memory(handle_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) fail();
    archive_entry* entry = nullptr;
    for (size_t entries = 1;; ++entries) {
      const int result = libarchive().read_next_header(handle_.get(), &entry);
      if (result == ARCHIVE_EOF) return std::move(members_);
      if (result != ARCHIVE_OK && result != ARCHIVE_WARN) fail();
      add(entry);
      // Folders are entries too, and may come on top of the files.
      if (members_.size() > limits_.files || entries > 4 * limits_.files)
        refuse("holds over " + counted(limits_.files, "file"));
    }
  }

 private:
  void add(archive_entry* entry) {
    const std::string path = checked_path(libarchive().entry_pathname(entry));
    const mode_t mode = libarchive().entry_mode(entry);
    // Even data that is skipped has to be decompressed.
    spend(static_cast<size_t>(std::max<la_int64_t>(libarchive().entry_size(entry), 0)));
    if (S_ISDIR(mode)) return;
    if (path.empty()) refuse("holds a file with no readable name");
    ArchiveMember member{.file = {.path = path, .executable = (mode & S_IXUSR) != 0}};
    if (const char* original = libarchive().entry_hardlink(entry)) {
      member.file.content = content_of(checked_path(original));
    } else if (S_ISLNK(mode)) {
      member = {.file = {.path = path, .content = text_of(libarchive().entry_symlink(entry))},
                .is_link = true};
    } else if (S_ISREG(mode)) {
      member.file.content = read_content(static_cast<size_t>(libarchive().entry_size(entry)));
    } else {
      refuse(formatted("holds `{}`, which is a device or a pipe", shortened(path)));
    }
    members_.push_back(std::move(member));
  }

  std::string checked_path(const char* written) const {
    const std::string text = replace_all(text_of(written), "\\", "/");
    std::vector<std::string_view> parts = split(text, "/");
    std::erase(parts, ".");
    std::string path = join(parts, "/");
    if (text.starts_with('/') || (!path.empty() && !is_contained_path(path)))
      refuse(formatted("holds the path `{}`, which leaves it", shortened(text)));
    return path;
  }

  std::string content_of(const std::string& path) {
    const auto found = std::ranges::find(members_, path, [](auto& member) { return member.file.path; });
    if (found == members_.end()) refuse(formatted("links to `{}`, which it does not hold", shortened(path)));
    spend(found->file.content.size());
    return found->file.content;
  }

  // A header can understate the size, so what comes beyond `declared` is counted too.
  std::string read_content(size_t declared) {
    std::string content;
    std::array<char, 65536> chunk;
    while (const la_ssize_t count = libarchive().read_data(handle_.get(), chunk.data(), chunk.size())) {
      if (count < 0) fail();
      content.append(chunk.data(), static_cast<size_t>(count));
      if (content.size() > declared) spend(content.size() - declared);
      declared = std::max(declared, content.size());
      throw_if_interrupted();
    }
    return content;
  }

  void spend(size_t bytes) {
    if (bytes > limits_.bytes - spent_) refuse("unpacks to over " + size_text(limits_.bytes));
    spent_ += bytes;
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(ErrorCode::invalid_input, formatted("the archive {} {}", name_, cause));
  }
  [[noreturn]] void fail() const {
    refuse("cannot be read: " + text_of(libarchive().error_string(handle_.get())));
  }

  std::string_view name_;
  ArchiveLimits limits_;
  size_t spent_ = 0;
  Archive members_;
  Utf8Locale locale_;
  std::unique_ptr<archive, decltype(&archive_read_free)> handle_{libarchive().read_new(),
                                                                 libarchive().read_free};
};

}  // namespace

bool is_contained_path(std::string_view path) {
  const std::string wrapped = formatted("/{}/", path);
  return !contains(wrapped, "//") && !contains(wrapped, "/./") && !contains(wrapped, "/../") &&
         path.find('\0') == std::string_view::npos;
}

bool looks_like_archive(std::string_view bytes) {
  constexpr size_t tar_magic_offset = 257;
  return bytes.starts_with("PK\3\4") || bytes.starts_with("\x1F\x8B") ||
         (bytes.size() > tar_magic_offset && bytes.substr(tar_magic_offset).starts_with("ustar") &&
          bytes.find('\0') < tar_magic_offset);
}

Archive read_archive(std::string_view bytes, std::string_view name, ArchiveLimits limits) {
  return Reader(name, limits).read(bytes);
}

std::string tar_tree(const Tree& tree) {
  const Libarchive& library = libarchive();
  std::string bytes;
  const auto append = [](archive* /*writer*/, void* output, const void* block, size_t size) {
    static_cast<std::string*>(output)->append(static_cast<const char*>(block), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(library.write_new(),
                                                                       library.write_free);
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(library.entry_new(),
                                                                            library.entry_free);
  // This format takes names of any length, as the bytes that they are.
  library.write_set_format_gnutar(writer.get());
  library.write_open(writer.get(), &bytes, nullptr, append, nullptr);
  library.entry_set_mtime(entry.get(), std::time(nullptr), 0);
  for (const TreeFile& file : tree) {
    library.entry_set_pathname(entry.get(), file.path.c_str());
    library.entry_set_mode(entry.get(), S_IFREG | (file.executable ? 0755U : 0644U));
    library.entry_set_size(entry.get(), static_cast<la_int64_t>(file.content.size()));
    if (library.write_header(writer.get(), entry.get()) < ARCHIVE_WARN)
      throw Error(ErrorCode::io, formatted("cannot pack `{}`", shortened(file.path)));
    library.write_data(writer.get(), file.content.data(), file.content.size());
  }
  library.write_close(writer.get());
  return bytes;
}

}  // namespace hone
