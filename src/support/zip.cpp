#include "support/zip.hpp"

#include <sys/stat.h>
#include <zip.h>

#include <memory>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/shared_library.hpp"

namespace hone {
namespace {

struct Libzip {
  SharedLibrary library{"libzip.so.5"};
  LIBRARY_FUNCTION(zip_, open_from_source);
  LIBRARY_FUNCTION(zip_, close);
  LIBRARY_FUNCTION(zip_, discard);
  LIBRARY_FUNCTION(zip_, strerror);
  LIBRARY_FUNCTION(zip_, file_add);
  LIBRARY_FUNCTION(zip_, file_set_dostime);
  LIBRARY_FUNCTION(zip_, file_set_external_attributes);
  LIBRARY_FUNCTION(zip_, set_file_compression);
  LIBRARY_FUNCTION(zip_, source_buffer_create);
  LIBRARY_FUNCTION(zip_, source_keep);
  LIBRARY_FUNCTION(zip_, source_free);
  LIBRARY_FUNCTION(zip_, source_stat);
  LIBRARY_FUNCTION(zip_, source_open);
  LIBRARY_FUNCTION(zip_, source_read);
};

const Libzip& libzip() {
  static const Libzip functions = [] {
    const Libzip opened;
    // libzip takes random numbers from OpenSSL, which would read settings from wherever it was compiled.
    constexpr uint64_t load_no_settings = 0x80;
    opened.library.function<int(uint64_t, const void*)>("OPENSSL_init_crypto")(load_no_settings, nullptr);
    return opened;
  }();
  return functions;
}

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Source buffer_source(std::string_view bytes) {
  return {libzip().source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), libzip().source_free};
}

bool add_file(zip_t* archive, const std::string& name, const TreeFile& file) {
  constexpr zip_uint16_t first_of_january_1980 = (1U << 5U) | 1U;
  constexpr zip_uint32_t deflate_level = 3;  // Twice as fast as the usual 6, for a few percent in size.
  const Libzip& zip = libzip();
  const Source source = buffer_source(file.content);
  const zip_int64_t added = zip.file_add(archive, name.c_str(), source.get(), ZIP_FL_ENC_GUESS);
  if (added < 0) return false;
  zip.source_keep(source.get());
  const auto index = static_cast<zip_uint64_t>(added);
  const zip_uint32_t mode = S_IFREG | (file.executable ? 0755U : 0644U);
  return zip.file_set_dostime(archive, index, 0, first_of_january_1980, 0) == 0 &&
         zip.file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, mode << 16U) == 0 &&
         zip.set_file_compression(archive, index, ZIP_CM_DEFLATE, deflate_level) == 0;
}

std::string read_all(zip_source_t* source) {
  const Libzip& zip = libzip();
  zip_stat_t status{};
  zip.source_stat(source, &status);
  std::string bytes(status.size, '\0');
  if (zip.source_open(source) != 0 ||
      zip.source_read(source, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    throw Error(ErrorCode::internal, "cannot read back the zip");
  }
  return bytes;
}

}  // namespace

std::string zip_tree(const Tree& tree, std::string_view top_folder) {
  const Libzip& zip = libzip();
  const Source output = buffer_source({});
  zip_t* archive = zip.open_from_source(output.get(), ZIP_TRUNCATE, nullptr);
  if (archive == nullptr) throw std::bad_alloc();
  zip.source_keep(output.get());

  const auto add = [&](const TreeFile& file) {
    return add_file(archive, formatted("{}/{}", top_folder, file.path), file);
  };
  if (!std::ranges::all_of(tree, add) || zip.close(archive) != 0) {
    const std::string cause = zip.strerror(archive);
    zip.discard(archive);
    throw Error(ErrorCode::internal, "cannot make the zip: " + cause);
  }
  return read_all(output.get());
}

void prepare_zip() {
  zip_tree({{.path = "sample"}}, "sample");
}

}  // namespace hone
