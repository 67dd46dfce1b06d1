#include "install/well_known.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "skill/location.hpp"
#include "skill/name.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/secrets.hpp"
#include "support/sha256.hpp"

namespace hone::install {
namespace {

constexpr std::string_view known_schema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
constexpr ArchiveLimits skill_limits = {.files = 1000, .bytes = size_t{50} << 20U};
constexpr size_t most_skills = 1000;
constexpr size_t most_bytes_in_all = size_t{256} << 20U;
// No file of a skill can have a path that starts so.
constexpr std::string_view digest_prefix = "/digest/";

struct Listed {
  std::string name;
  std::string type;  // This and the next two are of version 0.2.0.
  std::string url;
  std::string digest;
  std::vector<std::string> files;
};

struct Index {
  Url url;
  bool has_digests = false;
  std::vector<Listed> skills;
};

Error invalid(const std::string& message) {
  return {ErrorCode::invalid_input, message};
}

std::optional<Index> read_index(const Url& url, Downloader& downloader) {
  const auto document = nlohmann::json::parse(downloader.probe(url).value_or(""), nullptr, false);
  // Many sites answer every address with a page.
  if (!document.contains("skills") || !document["skills"].is_array()) return std::nullopt;
  Index index{.url = url, .has_digests = document.contains("$schema")};
  if (index.has_digests && text_at(document, "$schema") != known_schema) {
    throw Error(ErrorCode::invalid_input, formatted("{} has a $schema that hone does not know", url.shown()),
                "a newer hone may read it");
  }
  if (document["skills"].size() > most_skills)
    throw invalid(formatted("{} lists over {}", url.shown(), counted(most_skills, "skill")));
  for (const nlohmann::json& entry : document["skills"]) {
    index.skills.push_back({.name = text_at(entry, "name"),
                            .type = text_at(entry, "type"),
                            .url = text_at(entry, "url"),
                            .digest = text_at(entry, "digest"),
                            .files = texts_at(entry, "files")});
  }
  return index;
}

// An address with a path gets from the root's index only the skill that the path ends in.
std::optional<Index> find_index(const Url& site, Downloader& downloader) {
  if (site.path.ends_with("/index.json")) return read_index(site, downloader);
  const std::string_view base = std::string_view(site.path).substr(0, site.path.find("/.well-known/"));
  const std::string own = "/" + join(split(base, "/"), "/");
  const auto below = [&](std::string_view folder) -> std::optional<Index> {
    for (const char* name : {"agent-skills", "skills"}) {
      Url url = site;
      url.path = formatted("{}/.well-known/{}/index.json", folder, name);
      if (auto index = read_index(url, downloader)) return index;
    }
    return std::nullopt;
  };
  const std::vector<std::string_view> parts = split(site.path, "/");
  std::optional<Index> index = below(own == "/" ? "" : own);
  const bool names_skill = parts.size() > split(base, "/").size() + 2;
  if (index && !names_skill) return index;
  if (!index && own != "/") index = below("");
  if (!index) return std::nullopt;
  std::erase_if(index->skills, [&](const Listed& skill) { return skill.name != parts.back(); });
  return index->skills.empty() ? std::nullopt : index;
}

Archive download_artifact(const Index& index, const Listed& skill, Downloader& downloader,
                          CacheIndex& cache) {
  if (!is_one_of(skill.type, {"skill-md", "archive"})) throw invalid("its type is not skill-md or archive");
  if (skill.url.empty()) throw invalid("it has no url");
  const auto matches = [&](const Archive& held) {
    return held.size() == 1 && "sha256:" + sha256(held[0].file.content) == skill.digest;
  };
  Archive held = cache.content(skill.digest);
  if (!matches(held)) {
    held = {{.file = {.path = std::string(skill_file_name),
                      .content = downloader.get(resolve_url(index.url, skill.url), skill_limits.bytes)}}};
    if (!matches(held)) throw invalid("what was downloaded does not match its digest");
    cache.store(skill.digest, held);
  }
  return skill.type == "archive" ? read_archive(held[0].file.content, skill.name, skill_limits) : held;
}

// Version 0.1.0 gives no digest, so this sets the one that the `skills` package would compute.
Archive download_files(const Index& index, Listed& skill, Downloader& downloader) {
  const std::set<std::string> paths(skill.files.begin(), skill.files.end());
  if (paths.size() > skill_limits.files)
    throw invalid("it lists over " + counted(skill_limits.files, "file"));
  Archive files;
  std::string hashed;
  for (const std::string& path : paths) {
    if (!is_contained_path(path)) throw invalid(formatted("its path `{}` leaves the skill", shortened(path)));
    std::string content =
        downloader.get(resolve_url(index.url, percent_encode(path_in(skill.name, path))), skill_limits.bytes);
    hashed.append(path).append(1, '\0').append(content).append(1, '\0');
    if (hashed.size() > skill_limits.bytes) throw invalid("it is over " + size_text(skill_limits.bytes));
    files.push_back({.file = {.path = path, .content = std::move(content)}});
  }
  skill.digest = "sha256:" + sha256(hashed);
  return files;
}

Archive download_skill(const Index& index, Listed& skill, Downloader& downloader, CacheIndex& cache) {
  if (const auto problem = name_problem(skill.name)) throw invalid("its name " + *problem);
  if (!is_contained_path(skill.name)) throw invalid("it has no name");
  Archive files = index.has_digests ? download_artifact(index, skill, downloader, cache)
                                    : download_files(index, skill, downloader);
  if (std::ranges::none_of(files, [](auto& member) { return member.file.path == skill_file_name; }))
    throw invalid("it has no SKILL.md at its top");
  for (ArchiveMember& member : files) member.file.path = path_in(skill.name, member.file.path);
  files.push_back({.file = {.path = std::string(digest_prefix) + skill.name, .content = skill.digest}});
  return files;
}

}  // namespace

std::optional<Archive> download_well_known(const Url& site, Downloader& downloader, Fetcher& fetcher) {
  std::optional<Index> index = find_index(site, downloader);
  if (!index) return std::nullopt;
  Archive all;
  size_t bytes = 0;
  std::set<std::string> names;
  for (Listed& skill : index->skills) {
    try {
      if (!names.insert(skill.name).second) throw invalid("it is listed twice");
      for (ArchiveMember& member : download_skill(*index, skill, downloader, fetcher.cache().index())) {
        bytes += all.emplace_back(std::move(member)).file.content.size();
      }
    } catch (const Error& error) {
      if (error.code() == ErrorCode::unreachable) throw;
      fetcher.observer.warn(
          formatted("skipped `{}` of {}: {}", shortened(skill.name), index->url.shown(), error.what()));
    }
    if (bytes > most_bytes_in_all)
      throw invalid(formatted("the skills of {} are over {}", site.shown(), size_text(most_bytes_in_all)));
  }
  return all;
}

std::map<std::string, std::string> take_index_digests(Archive& archive) {
  std::map<std::string, std::string> digests;
  std::erase_if(archive, [&](const ArchiveMember& member) {
    if (!member.file.path.starts_with(digest_prefix)) return false;
    digests[member.file.path.substr(digest_prefix.size())] = member.file.content;
    return true;
  });
  return digests;
}

}  // namespace hone::install
