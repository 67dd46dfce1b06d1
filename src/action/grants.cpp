#include "action/grants.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"
#include "support/url.hpp"

namespace hone::action {
namespace {

using nlohmann::json;

constexpr int format_version = 1;

json read_grants() {
  if (!is_taken(grants_file())) return {{"version", format_version}, {"skills", json::object()}};
  json grants = read_json_file(grants_file());
  if (!grants.is_object() || grants["version"] != format_version || !grants["skills"].is_object()) {
    throw Error(
        ErrorCode::invalid_input,
        formatted("{} is not a list of allowed hosts that this hone can read", display(grants_file())),
        "upgrade hone, or remove the file and run `hone allow` again");
  }
  return grants;
}

bool set_granted(const std::string& skill, const HostPattern& host, bool is_granted) {
  create_folders(grants_file().parent_path());
  const FolderLock lock(grants_file().parent_path(), FolderLock::Kind::exclusive);
  json grants = read_grants();
  std::vector<std::string> hosts = texts_at(grants["skills"], skill);
  if (is_one_of(host.text(), hosts) == is_granted) return false;
  if (is_granted) {
    hosts.push_back(host.text());
  } else {
    std::erase(hosts, host.text());
  }
  grants["skills"][skill] = hosts;
  if (hosts.empty()) grants["skills"].erase(skill);
  rewrite_file(grants_file(), grants.dump(2) + "\n");
  return true;
}

}  // namespace

const Path& grants_file() {
  static const Path path = config_folder() / "allowed-hosts.json";
  return path;
}

std::vector<HostPattern> granted_hosts(const std::string& skill) {
  std::vector<HostPattern> hosts;
  for (const std::string& text : texts_at(read_grants()["skills"], skill)) hosts.push_back(parse_grant(text));
  return hosts;
}

HostPattern parse_grant(std::string_view text) {
  if (const std::optional<Origin> origin = origin_of(text)) return HostPattern(origin->endpoint);
  if (const std::optional<HostPattern> pattern = HostPattern::parse(text)) return *pattern;
  throw Error(ErrorCode::usage, formatted("`{}` is not a host", shortened(without_credentials(text))),
              "write it as in api.example.com, '*.example.com' or localhost:8080, and in ASCII");
}

bool grant_host(const std::string& skill, const HostPattern& host) {
  return set_granted(skill, host, true);
}

bool revoke_host(const std::string& skill, const HostPattern& host) {
  return set_granted(skill, host, false);
}

}  // namespace hone::action
