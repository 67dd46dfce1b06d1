#include "install/web_snapshot.hpp"

#include "install/download.hpp"
#include "install/well_known.hpp"
#include "skill/frontmatter.hpp"
#include "skill/location.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/sha256.hpp"

namespace hone::install {
namespace {

void strip_top_folder(Archive& archive) {
  std::erase_if(archive,
                [](const ArchiveMember& member) { return member.file.path.starts_with("__MACOSX/"); });
  if (archive.empty()) return;
  const std::string top = archive[0].file.path.substr(0, archive[0].file.path.find('/') + 1);
  if (!std::ranges::all_of(archive, [&](auto& member) { return member.file.path.starts_with(top); })) return;
  for (ArchiveMember& member : archive) member.file.path.erase(0, top.size());
}

std::string digest_of(const Archive& archive) {
  std::string summary;
  for (const auto& [file, is_link] : archive) {
    summary += formatted("{} {} {} {} {}\n", file.path.size(), file.path, file.executable, is_link,
                         sha256(file.content));
  }
  return sha256(summary);
}

Archive download(const Source& source, Fetcher& fetcher) {
  Downloader downloader(fetcher.observer);
  const bool is_file =
      is_one_of(extension_of(source.url.path), {".zip", ".skill", ".tar", ".gz", ".tgz", ".md"});
  if (source.kind == Source::Kind::site && !is_file) {
    if (auto skills = download_well_known(source.url, downloader, fetcher)) return std::move(*skills);
  }
  const size_t most_bytes = number_variable("SKILLS_DOWNLOAD_MAX_BYTES", size_t{10} << 20U);
  return unpack_file(downloader.get(source.url, most_bytes), source.address);
}

std::unique_ptr<Snapshot> snapshot_of(Archive archive, std::string revision) {
  auto digests = take_index_digests(archive);
  auto snapshot = archive_snapshot(std::move(archive));
  snapshot->revision = std::move(revision);
  snapshot->index_digests = std::move(digests);
  return snapshot;
}

std::unique_ptr<Snapshot> cached(CacheIndex& index, const std::string& revision) {
  Archive archive = revision.empty() ? Archive() : index.content(revision);
  return archive.empty() || digest_of(archive) != revision ? nullptr
                                                           : snapshot_of(std::move(archive), revision);
}

}  // namespace

Archive unpack_file(std::string bytes, std::string_view name) {
  if (looks_like_archive(bytes)) {
    Archive archive = read_archive(bytes, name,
                                   {.files = number_variable("SKILLS_EXTRACT_MAX_FILES", 1000),
                                    .bytes = number_variable("SKILLS_EXTRACT_MAX_BYTES", size_t{25} << 20U)});
    strip_top_folder(archive);
    return archive;
  }
  if (parse_frontmatter(bytes).state == Frontmatter::State::missing) {
    throw Error(
        ErrorCode::invalid_input,
        formatted("{} is not a SKILL.md, a zip or a tar, and has no well-known index of skills", name),
        "if it is a git repository, end its address with .git or #HEAD");
  }
  return {{.file = {.path = std::string(skill_file_name), .content = std::move(bytes)}}};
}

std::unique_ptr<Snapshot> open_web(const Source& source, const Wanted& wanted, Fetcher& fetcher) {
  CacheIndex& index = fetcher.cache().index();
  if (auto pinned = cached(index, wanted.revision)) return pinned;
  // A query may be a secret, and may also be all that tells two files apart.
  const std::string variant =
      source.url.query.empty() ? "" : "query-" + sha256(source.url.query).substr(0, 8);
  const auto last_fetched = [&] { return cached(index, index.last_revision(source.address, variant)); };
  if (fetcher.options.offline) {
    if (auto last = last_fetched()) return last;
    throw fetcher.not_cached(source);
  }
  try {
    Archive archive = download(source, fetcher);
    const std::string revision = digest_of(archive);
    index.store(revision, archive);
    index.note_source(
        {.address = source.address, .ref = variant, .revision = revision, .place = index.file()});
    return snapshot_of(std::move(archive), revision);
  } catch (const Error& error) {
    auto last = error.code() == ErrorCode::unreachable && wanted.may_be_stale ? last_fetched() : nullptr;
    if (!last) throw;
    fetcher.warn_stale(error);
    return last;
  }
}

}  // namespace hone::install
