#include "install/package.hpp"

#include "skill/skill_files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/replace.hpp"
#include "support/unicode.hpp"

namespace hone::install {
namespace {

constexpr uint64_t largest_skill = uint64_t{256} << 20U;
constexpr uint64_t most_bytes_at_once = uint64_t{1} << 30U;
constexpr size_t most_files_at_once = 1'000'000;
constexpr size_t deepest_folder = 64;
constexpr int most_link_hops = 16;

const Entry* resolve(Snapshot& snapshot, const Entry& entry, std::string_view folder, int& hops_left) {
  if (entry.type != FileType::link) return &entry;
  if (--hops_left < 0) return nullptr;
  const std::string& target = snapshot.link_target(entry);
  if (target.empty() || target.starts_with('/')) return nullptr;
  const Entry* at = snapshot.find(parent_of(entry.path));
  for (const std::string_view part : split(target, "/")) {
    if (part == ".") continue;
    if (part == ".git" || (part == ".." && at->path == folder)) return nullptr;
    at = snapshot.find(part == ".." ? std::string(parent_of(at->path)) : path_in(at->path, part));
    if (at != nullptr) at = resolve(snapshot, *at, folder, hops_left);
    if (at == nullptr) return nullptr;
  }
  return at;
}

struct Member {
  std::string path;  // In the skill.
  const Entry* entry = nullptr;
  // The `skills` package hashes some files that it does not install, and installs links without hashing them.
  bool is_installed = true;
  bool is_hashed = true;
};

class Lister {
 public:
  Lister(Snapshot& snapshot, const Source& source, std::string_view folder)
      : snapshot_(snapshot), source_(source), folder_(folder) {}

  std::vector<Member> list() {
    enter({.entry = snapshot_.find(folder_)}, 0);
    std::ranges::sort(members_, {}, &Member::path);
    return std::move(members_);
  }

 private:
  void enter(const Member& folder, size_t depth) {
    if (depth > deepest_folder)
      refuse("", formatted("has a loop of links, or folders nested over {} deep", deepest_folder));
    for (const Entry& entry : snapshot_.list(folder.entry->path)) {
      const std::string_view name = base_name(entry.path);
      if (equal_ignoring_case(name, ".git") || is_staging_folder(name)) continue;
      const bool is_omitted =
          is_one_of(name, {"metadata.json", ".DS_Store", "__pycache__", "__pypackages__"});
      const Member member{.path = path_in(folder.path, name),
                          .entry = &entry,
                          .is_installed = folder.is_installed && !is_omitted,
                          .is_hashed = folder.is_hashed && entry.type != FileType::link};
      if (member.is_installed || member.is_hashed) add(member, depth);
    }
  }

  void add(Member member, size_t depth) {
    member.entry = follow_link(snapshot_, *member.entry, folder_);
    if (member.entry == nullptr) refuse(member.path, "is a link that leaves the skill, or leads nowhere");
    if (first_invalid_byte(member.path)) refuse(member.path, "has a name that is not UTF-8");
    if (++count_ > most_skill_files) refuse("", "has over " + counted(most_skill_files, "file"));
    if (member.entry->type == FileType::folder) return enter(member, depth + 1);
    if (member.entry->type != FileType::file) refuse(member.path, "is a pipe, socket or device");
    bytes_ += member.entry->size;
    if (bytes_ > largest_skill) refuse("", "is over " + size_text(largest_skill));
    members_.push_back(std::move(member));
  }

  [[noreturn]] void refuse(std::string_view path, std::string_view cause) const {
    throw Error(ErrorCode::invalid_input,
                formatted("{} {}", shown_path(source_, path_in(folder_, path)), cause),
                "tell its author; other skills of the source can be chosen with --skill");
  }

  Snapshot& snapshot_;
  const Source& source_;
  std::string_view folder_;
  std::vector<Member> members_;
  size_t count_ = 0;
  uint64_t bytes_ = 0;
};

Error too_much(const std::string& limit) {
  return {ErrorCode::invalid_input, formatted("these skills come to over {}", limit),
          "take fewer at a time, with --skill or a folder of the source"};
}

void fill(Package& package, std::span<const Member> members, std::span<std::string> contents) {
  Tree all;
  all.reserve(members.size());
  std::vector<const TreeFile*> hashed;
  for (size_t index = 0; const Member& member : members) {
    all.push_back({.path = member.path,
                   .content = std::move(contents[index++]),
                   .executable = member.entry->executable});
    if (member.is_hashed) hashed.push_back(&all.back());
  }
  package.computed_hash = computed_hash(std::move(hashed));
  for (size_t index = 0; index < all.size(); ++index) {
    if (members[index].is_installed) package.tree.push_back(std::move(all[index]));
  }
  if (!package.index_digest.empty()) package.computed_hash = computed_hash(package.tree);
  package.files = fingerprints_of(package.tree);
}

}  // namespace

const Entry* follow_link(Snapshot& snapshot, const Entry& entry, std::string_view folder) {
  int hops_left = most_link_hops;
  return resolve(snapshot, entry, folder, hops_left);
}

std::vector<std::string> read_within_limit(Snapshot& snapshot, std::span<const Entry* const> files) {
  uint64_t bytes = 0;
  for (const Entry* file : files) bytes += file->size;
  if (bytes > most_bytes_at_once) throw too_much(size_text(most_bytes_at_once));
  return snapshot.read(files);
}

std::vector<Package> read_packages(Snapshot& snapshot, const Source& source, std::span<const Offer> offers,
                                   Fetcher& fetcher) {
  std::vector<Package> packages;
  std::vector<CachedSkill> noted;
  std::vector<std::vector<Member>> members;
  std::vector<size_t> starts;
  std::vector<const Entry*> files;
  for (const Offer& offer : offers) {
    const auto digest = snapshot.index_digests.find(offer.folder);
    packages.push_back({.name = offer.name,
                        .folder = offer.folder,
                        .tree_id = snapshot.find(offer.folder)->object,
                        .index_digest = digest != snapshot.index_digests.end() ? digest->second : "",
                        .revision = snapshot.revision});
    noted.push_back({.name = offer.name, .folder = offer.folder});
    starts.push_back(files.size());
    for (const Member& member : members.emplace_back(Lister(snapshot, source, offer.folder).list()))
      files.push_back(member.entry);
    if (files.size() > most_files_at_once) throw too_much(counted(most_files_at_once, "file"));
  }
  std::vector<std::string> contents = read_within_limit(snapshot, files);
  parallel_for(packages.size(), [&](size_t index) {
    fill(packages[index], members[index], std::span(contents).subspan(starts[index]));
  });
  if (!snapshot.revision.empty())
    fetcher.cache().index().note_skills(source.address, snapshot.revision, noted);
  return packages;
}

bool is_unbuilt(const Fingerprints& files) {
  return files.contains(std::string(entry_source)) && !files.contains(std::string(entry_bundle));
}

}  // namespace hone::install
