#include "install/refetch.hpp"

#include "install/lock_entry.hpp"
#include "skill/location.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

// Skills that come from one state of one source.
using Group = std::vector<std::string>;

class Refetcher {
 public:
  Refetcher(const Installation& installation, Version version, Fetcher& fetcher, std::vector<Error>& failures)
      : installation_(installation), version_(version), fetcher_(fetcher), failures_(failures) {}

  std::vector<Refetched> run(std::span<const std::string> names) {
    std::map<std::vector<std::string>, Group> groups;
    for (const std::string& name : names) {
      const LockEntry& entry = entry_of(name);
      if (entry.source_type == "node_modules") {
        fetcher_.observer.warn(formatted("left `{}` alone, as it comes from a JavaScript package", name));
        continue;
      }
      const std::string& url = entry.source_base_url.empty() ? entry.source_url : entry.source_base_url;
      const std::vector<std::string> key = {entry.source_type, entry.source, url, entry.ref,
                                            revision_of(entry)};
      groups[key].push_back(name);
    }
    for (const auto& keyed : groups) attempt(keyed.second, [&] { fetch_group(keyed.second); });
    std::ranges::sort(fetched_, {}, &Refetched::name);
    return std::move(fetched_);
  }

 private:
  const LockEntry& entry_of(const std::string& name) const { return installation_.lock.skills.at(name); }

  std::string revision_of(const LockEntry& entry) const {
    return version_ == Version::locked && entry.record ? entry.record->revision : "";
  }

  void attempt(const Group& group, const std::function<void()>& work) {
    try {
      work();
    } catch (const Error& error) {
      const std::string others = group.size() > 1 ? formatted(" and {} more", group.size() - 1) : "";
      failures_.emplace_back(error.code(), formatted("{}{}: {}", group[0], others, error.what()),
                             error.hint());
    }
  }

  void fetch_group(const Group& group) {
    const Source source = source_of(installation_.scope, entry_of(group[0]));
    const auto snapshot = fetcher_.open(
        source, {.revision = revision_of(entry_of(group[0])), .may_be_stale = version_ == Version::locked});
    std::optional<std::vector<Offer>> all;
    std::vector<Offer> offers;
    for (const std::string& name : group) {
      attempt({name},
              [&] { offers.push_back({.name = name, .folder = locate(*snapshot, source, name, all)}); });
    }
    try {
      read(*snapshot, source, offers);
    } catch (const Error&) {
      if (offers.size() == 1) throw;
      // One skill that is refused must not hold up the others.
      for (const Offer& offer : offers) attempt({offer.name}, [&] { read(*snapshot, source, {&offer, 1}); });
    }
  }

  void read(Snapshot& snapshot, const Source& source, std::span<const Offer> offers) {
    for (Package& package : read_packages(snapshot, source, offers, fetcher_)) {
      std::string name = package.name;
      fetched_.push_back({.name = std::move(name), .source = source, .package = std::move(package)});
    }
  }

  // Where the lock says; or, if it has moved or the lock does not say, wherever a skill has its name.
  std::string locate(Snapshot& snapshot, const Source& source, const std::string& name,
                     std::optional<std::vector<Offer>>& all) const {
    if (const auto folder = folder_in_source(entry_of(name))) {
      const Entry* file = snapshot.find(path_in(*folder, skill_file_name));
      if (file != nullptr && file->type != FileType::folder) return *folder;
    }
    if (!all) all = find_offers(snapshot, source, true, Observer());
    for (const Offer& offer : *all) {
      if (folder_name_of(offer.name) == folder_name_of(name)) return offer.folder;
    }
    throw Error(ErrorCode::not_found, formatted("{} no longer has this skill", source.label()),
                "what is installed stays as it is; `hone remove` drops it");
  }

  const Installation& installation_;
  Version version_;
  Fetcher& fetcher_;
  std::vector<Error>& failures_;
  std::vector<Refetched> fetched_;
};

}  // namespace

std::vector<Refetched> refetch(const Installation& installation, std::span<const std::string> names,
                               Version version, Fetcher& fetcher, std::vector<Error>& failures) {
  return Refetcher(installation, version, fetcher, failures).run(names);
}

}  // namespace hone::install
