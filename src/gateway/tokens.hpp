#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

// Who may use a gateway. Only hashes are stored, in tokens.json of the data folder.
namespace hone::gateway {

inline constexpr std::string_view owner_name = "owner";
inline constexpr std::string_view every_skill = "*";

// The holder of a token.
struct Caller {
  std::string name;
  std::vector<std::string> grants;  // Each is SKILL, SKILL.ACTION or every_skill.
  std::string created;
  std::string hash;

  bool is_owner() const { return name == owner_name; }
  bool may_use_all_of(std::string_view skill) const;
  bool may_call(std::string_view skill, std::string_view action) const;
};

// These throw an Error for a bad name or grant, and for a file that they cannot use.
std::vector<Caller> list_tokens();
std::string create_token(const std::string& name, const std::vector<std::string>& grants);
void revoke_token(const std::string& name);
// Nothing if there is one already.
std::optional<std::string> create_owner_token();

// 48 hexadecimal digits that nobody can guess.
std::string random_text();

// Recognises tokens. One that is made or revoked counts from the next request.
class Keyring {
 public:
  // An `owner_token` takes the place of the stored one.
  explicit Keyring(std::string_view owner_token);

  // Null for a stranger. The same pointer until the file changes. Throws once for a file that is damaged, and
  // then knows none of its tokens.
  std::shared_ptr<const Caller> find(std::string_view token);

 private:
  void read_file_again();

  std::string path_;
  FileStatus status_;
  std::shared_ptr<const Caller> given_owner_;
  std::map<std::string, std::shared_ptr<const Caller>> by_hash_;
};

}  // namespace hone::gateway
