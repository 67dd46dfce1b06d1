#include "gateway/tokens.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"
#include "support/sha256.hpp"
#include "support/timestamp.hpp"

namespace hone::gateway {
namespace {

constexpr uint64_t format_version = 1;

Path tokens_file() {
  return data_folder() / "tokens.json";
}

Caller owner() {
  return {.name = std::string(owner_name), .grants = {std::string(every_skill)}};
}

// The stored tokens, which no other process may change while this exists.
class LockedTokens {
 public:
  bool has(std::string_view name) const { return std::ranges::count(callers_, name, &Caller::name) > 0; }

  std::string add(Caller caller) {
    const std::string token = "hone_" + random_text();
    caller.hash = sha256(token);
    caller.created = timestamp();
    callers_.push_back(std::move(caller));
    save();
    return token;
  }

  void remove(std::string_view name) {
    std::erase_if(callers_, [&](const Caller& caller) { return caller.name == name; });
    save();
  }

 private:
  static FolderLock lock() {
    create_folders(data_folder());
    return {data_folder(), FolderLock::Kind::exclusive};
  }

  void save() const {
    Json tokens = Json::array();
    for (const Caller& caller : callers_) {
      tokens.push_back({{"name", caller.name},
                        {"allow", caller.grants},
                        {"created", caller.created},
                        {"sha256", caller.hash}});
    }
    rewrite_file(tokens_file(),
                 json_text({{"version", format_version}, {"tokens", std::move(tokens)}}, 2) + "\n");
    chmod(tokens_file().c_str(), S_IRUSR | S_IWUSR);
  }

  FolderLock lock_ = lock();
  std::vector<Caller> callers_ = list_tokens();
};

void check_name(const std::string& name) {
  if (!Regex(R"(\A[A-Za-z0-9][\w.@-]{0,63}\z)").matches(name)) {
    throw Error(ErrorCode::usage, formatted("`{}` cannot name a token", shortened(name)),
                "use up to 64 letters, digits, `.`, `_`, `@` and `-`");
  }
  if (equal_ignoring_case(name, owner_name))
    throw Error(ErrorCode::usage, "the owner's token is made by `hone serve`", "choose another name");
}

void check_grant(const std::string& grant) {
  if (grant == every_skill || Regex(R"(\A[^\s.,*/:]+(\.[^\s.,*/:]+)*\z)").matches(grant)) return;
  throw Error(ErrorCode::usage, formatted("`{}` is neither a skill nor an action", shortened(grant)),
              "give SKILL, SKILL.ACTION or '*', and repeat --allow for more");
}

}  // namespace

bool Caller::may_use_all_of(std::string_view skill) const {
  return is_one_of(every_skill, grants) || is_one_of(skill, grants);
}

bool Caller::may_call(std::string_view skill, std::string_view action) const {
  return may_use_all_of(skill) || is_one_of(formatted("{}.{}", skill, action), grants);
}

std::vector<Caller> list_tokens() {
  if (!is_taken(tokens_file())) return {};
  const nlohmann::json stored = read_json_file(tokens_file());
  if (count_at(stored, "version") != format_version) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} is not of version {}", display(tokens_file()), format_version),
                "upgrade hone, or delete the file to revoke every token");
  }
  std::vector<Caller> callers;
  for (const nlohmann::json& entry : items_at(stored, "tokens")) {
    callers.push_back({.name = text_at(entry, "name"),
                       .grants = texts_at(entry, "allow"),
                       .created = text_at(entry, "created"),
                       .hash = text_at(entry, "sha256")});
  }
  return callers;
}

std::string create_token(const std::string& name, const std::vector<std::string>& grants) {
  check_name(name);
  std::ranges::for_each(grants, check_grant);
  LockedTokens tokens;
  if (tokens.has(name)) {
    throw Error(ErrorCode::in_the_way, formatted("there is already a token named `{}`", name),
                formatted("choose another name, or first run `hone token revoke {}`", name));
  }
  return tokens.add({.name = name, .grants = grants});
}

void revoke_token(const std::string& name) {
  LockedTokens tokens;
  if (!tokens.has(name)) {
    // What was given may be the token itself, so it is not repeated.
    throw Error(ErrorCode::not_found, "there is no token of that name",
                "see `hone token list` for their names");
  }
  tokens.remove(name);
}

std::optional<std::string> create_owner_token() {
  LockedTokens tokens;
  return tokens.has(owner_name) ? std::nullopt : std::optional(tokens.add(owner()));
}

std::string random_text() {
  std::array<uint64_t, 3> words{};
  if (getentropy(words.data(), sizeof(words)) != 0) throw io_error("read", "random bytes", errno);
  return formatted("{:016x}{:016x}{:016x}", words[0], words[1], words[2]);
}

Keyring::Keyring(std::string_view owner_token) : path_(tokens_file()), status_(status_of(path_)) {
  if (!owner_token.empty()) {
    Caller given = owner();
    given.hash = sha256(owner_token);
    given_owner_ = std::make_shared<const Caller>(std::move(given));
  }
  read_file_again();
}

// Comparing hashes takes a time that says nothing about any token.
std::shared_ptr<const Caller> Keyring::find(std::string_view token) {
  const std::string hash = sha256(token);
  if (given_owner_ && hash == given_owner_->hash) return given_owner_;
  const FileStatus before = std::exchange(status_, status_of(path_));
  if (before.inode != status_.inode || before.changed != status_.changed || before.size != status_.size)
    read_file_again();
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? nullptr : found->second;
}

void Keyring::read_file_again() {
  by_hash_.clear();
  for (const Caller& caller : list_tokens()) {
    if (!given_owner_ || !caller.is_owner()) by_hash_[caller.hash] = std::make_shared<const Caller>(caller);
  }
}

}  // namespace hone::gateway
