#include "install/fetch.hpp"

#include "install/git_snapshot.hpp"
#include "install/offers.hpp"
#include "install/web_snapshot.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

std::unique_ptr<Snapshot> open_local(const Source& source) {
  if (is_folder(source.address)) return folder_snapshot(source.address);
  if (!is_taken(source.address))
    throw Error(ErrorCode::not_found, formatted("{} does not exist", source.label()), "check the path");
  if (source.address.ends_with(".ts")) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} is source code, which agents cannot use", source.label()),
                std::string(build_first_hint));
  }
  return archive_snapshot(unpack_file(read_file(source.address), source.label()));
}

}  // namespace

std::unique_ptr<Snapshot> Fetcher::open(const Source& source, const Wanted& wanted) {
  if (source.kind == Source::Kind::local) return open_local(source);
  auto snapshot =
      source.kind == Source::Kind::git ? open_git(source, wanted, *this) : open_web(source, wanted, *this);
  observer.progress("");
  return snapshot;
}

SourceCache& Fetcher::cache() {
  return cache_ ? *cache_ : cache_.emplace(options.read_only);
}

Error Fetcher::not_cached(const Source& source) const {
  return {ErrorCode::not_found, formatted("the cache does not have what is needed of {}", source.label()),
          options.offline ? "run this once without --offline" : ""};
}

void Fetcher::warn_stale(const Error& failure) const {
  observer.warn(formatted("{}; using the copy in the cache", failure.what()));
}

}  // namespace hone::install
