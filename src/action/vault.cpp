#include "action/vault.hpp"

#include <fcntl.h>
#include <sodium.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <nlohmann/json.hpp>

#include "support/base64.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/replace.hpp"
#include "support/settings_file.hpp"
#include "support/shared_library.hpp"

namespace hone::action {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredCredential, value, is_secret, hosts)

namespace {

// The file is this line, a nonce, and a secret box that holds the Vault as JSON.
constexpr std::string_view format_line = "hone-vault 1\n";
constexpr size_t shortest_key = 32;

using Key = std::array<unsigned char, crypto_secretbox_KEYBYTES>;

struct Libsodium {
  SharedLibrary library{"libsodium.so.26"};
  LIBRARY_FUNCTION(sodium_, init);
  LIBRARY_FUNCTION(randombytes_, buf);
  LIBRARY_FUNCTION(crypto_, generichash);
  LIBRARY_FUNCTION(crypto_, secretbox_easy);
  LIBRARY_FUNCTION(crypto_, secretbox_open_easy);
};

const Libsodium& sodium() {
  static const Libsodium functions;
  if (functions.init() < 0) throw Error(ErrorCode::internal, "libsodium cannot start");
  return functions;
}

unsigned char* bytes_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

std::string random_bytes(size_t count) {
  std::string bytes(count, '\0');
  sodium().buf(bytes.data(), count);
  return bytes;
}

Path key_file() {
  return config_folder() / "vault.key";
}

// rewrite_file then keeps these permissions.
void create_private(const Path& path) {
  create_folders(path.parent_path());
  if (!Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)))
    throw io_error("create", path.native(), errno);
}

std::string read_key_file() {
  struct stat status{};
  if (stat(key_file().c_str(), &status) != 0) {
    throw Error(
        ErrorCode::not_found, formatted("the vault's key, {}, is missing", display(key_file())),
        formatted("restore it, or set HONE_VAULT_KEY; to start afresh, remove {}", display(vault_file())));
  }
  if ((status.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    throw Error(ErrorCode::invalid_input,
                formatted("others can read the vault's key, {}", display(key_file())),
                formatted("run `chmod 600 {}`", display(key_file())));
  }
  return read_edited_file(key_file());
}

Key read_key() {
  const std::string_view given = variable("HONE_VAULT_KEY");
  std::string text(trim(given.empty() ? read_key_file() : std::string(given)));
  if (text.size() < shortest_key) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} must have at least {} characters",
                          given.empty() ? display(key_file()) : "HONE_VAULT_KEY", shortest_key),
                "a key must be random, as from `openssl rand -base64 32`");
  }
  Key key{};
  sodium().generichash(key.data(), key.size(), bytes_of(text), text.size(), nullptr, 0);
  return key;
}

std::string seal(std::string plain, const Key& key) {
  std::string nonce = random_bytes(crypto_secretbox_NONCEBYTES);
  std::string box(plain.size() + crypto_secretbox_MACBYTES, '\0');
  sodium().secretbox_easy(bytes_of(box), bytes_of(plain), plain.size(), bytes_of(nonce), key.data());
  return std::string(format_line) + nonce + box;
}

std::string unseal(std::string sealed) {
  constexpr size_t box_offset = format_line.size() + crypto_secretbox_NONCEBYTES;
  if (!sealed.starts_with(format_line) || sealed.size() < box_offset + crypto_secretbox_MACBYTES) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} is not a vault that this hone can read", display(vault_file())),
                "upgrade hone, or restore the file from a backup");
  }
  std::string plain(sealed.size() - box_offset - crypto_secretbox_MACBYTES, '\0');
  if (sodium().secretbox_open_easy(bytes_of(plain), bytes_of(sealed) + box_offset, sealed.size() - box_offset,
                                   bytes_of(sealed) + format_line.size(), read_key().data()) != 0) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} was locked with another key, or is damaged", display(vault_file())),
                formatted("check HONE_VAULT_KEY and {}", display(key_file())));
  }
  return plain;
}

}  // namespace

const Path& vault_file() {
  static const Path path = data_folder() / "secrets" / "vault";
  return path;
}

Vault read_vault() {
  if (status_of(vault_file()).size == 0) return {};
  return nlohmann::json::parse(unseal(read_file(vault_file()))).get<Vault>();
}

void change_vault(const std::function<void(Vault&)>& change) {
  create_private(vault_file());
  const FolderLock lock(vault_file().parent_path(), FolderLock::Kind::exclusive);
  // This fails if there is a vault without its key, so a lost key is never replaced.
  Vault vault = read_vault();
  change(vault);
  if (variable("HONE_VAULT_KEY").empty() && status_of(key_file()).size == 0) {
    create_private(key_file());
    rewrite_file(key_file(), base64_encode(random_bytes(crypto_secretbox_KEYBYTES)) + "\n");
  }
  rewrite_file(vault_file(), seal(nlohmann::json(vault).dump(), read_key()));
}

}  // namespace hone::action
