#include "install/git_snapshot.hpp"

#include <charconv>

#include "install/git.hpp"
#include "skill/location.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace hone::install {
namespace {

constexpr size_t longest_header = 128;

uint64_t number_in(std::string_view digits) {
  uint64_t number = 0;
  std::from_chars(digits.begin(), digits.end(), number);
  return number;
}

// Records of `ls-tree --long -z`: "MODE TYPE ID SIZE<tab>PATH". Submodules are left out.
std::optional<std::vector<Entry>> parse_listing(std::string_view listing) {
  std::vector<Entry> entries;
  for (const std::string_view record : split(listing, {"\0", 1})) {
    const size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = split(record.substr(0, tab), " ");
    if (fields.size() != 4 || fields[3] == "BAD") return std::nullopt;
    if (fields[1] == "commit") continue;
    const FileType of_blob = fields[0] == "120000" ? FileType::link : FileType::file;
    entries.push_back({.path = std::string(record.substr(tab + 1)),
                       .type = fields[1] == "tree" ? FileType::folder : of_blob,
                       .executable = fields[0] == "100755",
                       .size = number_in(fields[3]),
                       .object = std::string(fields[2])});
  }
  return entries;
}

// Answers of `cat-file --batch`: "ID blob SIZE", the bytes, and a newline.
std::optional<std::vector<std::string>> parse_batch(std::string_view batch,
                                                    std::span<const Entry* const> entries) {
  std::vector<std::string> contents;
  for (const Entry* entry : entries) {
    const std::string header = formatted("{} blob {}\n", entry->object, entry->size);
    if (!batch.starts_with(header) || batch.size() <= header.size() + entry->size) return std::nullopt;
    contents.emplace_back(batch.substr(header.size(), entry->size));
    batch.remove_prefix(header.size() + entry->size + 1);
  }
  return contents;
}

// For when the user's own credentials were not enough.
std::optional<Source> with_github_token(Source source) {
  const std::string_view token = variable(variable("GH_TOKEN").empty() ? "GITHUB_TOKEN" : "GH_TOKEN");
  if (token.empty() || source.url.origin != "https://" + github_host()) return std::nullopt;
  source.url.user = "x-access-token";
  source.url.password = token;
  return source;
}

class GitSnapshot : public Snapshot {
 public:
  GitSnapshot(Source source, const Wanted& wanted, Fetcher& fetcher)
      : source_(std::move(source)),
        fetcher_(fetcher),
        repository_(fetcher.cache().repository_folder(source_.address)) {
    const FolderLock turn = take_turn();
    const std::string pinned =
        is_object_id(source_.ref) && wanted.revision.empty() ? source_.ref : wanted.revision;
    if (pinned.empty()) {
      find_newest(wanted.may_be_stale);
    } else if (!resolve(pinned)) {
      fetch(pinned);
    }
    set_entries(with_repair([&] {
      const GitResult listed = git({"ls-tree", "-r", "-t", "--long", "-z", revision});
      return listed.is_ok ? parse_listing(listed.output) : std::nullopt;
    }));
    if (has_fetched_ || fetcher.cache().index().last_revision(source_.address, source_.ref).empty()) {
      fetcher.cache().index().note_source(
          {.address = source_.address, .ref = source_.ref, .revision = revision, .place = repository_});
    }
  }

  // Each SKILL.md is asked for twice, to find skills and to copy them, and git need unpack it only once.
  std::vector<std::string> read(std::span<const Entry* const> entries) override {
    std::vector<const Entry*> unread;
    std::ranges::copy_if(entries, std::back_inserter(unread),
                         [&](auto* entry) { return !kept_.contains(entry); });
    std::vector<std::string> fresh = read_objects(unread);
    std::vector<std::string> contents;
    size_t next = 0;
    for (const Entry* entry : entries) {
      const bool is_fresh = next < unread.size() && unread[next] == entry;
      contents.push_back(is_fresh ? std::move(fresh[next++]) : std::string(kept_.at(entry)));
      if (is_fresh && base_name(entry->path) == skill_file_name) kept_[entry] = contents.back();
    }
    return contents;
  }

 private:
  std::vector<std::string> read_objects(std::span<const Entry* const> entries) {
    if (entries.empty()) return {};
    GitCall call{.arguments = {"cat-file", "--batch", "--buffer"}, .most_output = 0};
    for (const Entry* entry : entries) {
      call.input.append(entry->object).append("\n");
      call.most_output += entry->size + longest_header;
    }
    const FolderLock turn = take_turn();
    return with_repair([&] { return parse_batch(run_git(repository_, call).output, entries); });
  }

  FolderLock take_turn() const { return {repository_, FolderLock::Kind::exclusive}; }

  GitResult git(std::initializer_list<std::string_view> arguments) const {
    return run_git(repository_, {.arguments = {arguments.begin(), arguments.end()}});
  }

  static std::string kept_as(std::string_view ref) { return "refs/hone/" + quick_hash(ref); }

  // Sets the revision, if the repository has that commit.
  bool resolve(const std::string& name) {
    if (!is_taken(repository_ / "HEAD")) return false;
    const GitResult result = git({"rev-parse", name + "^{commit}", name + "^{tree}"});
    const std::vector<std::string_view> ids = split(result.output, "\n");
    if (ids.size() != 2) return false;
    revision = ids[0];
    top.object = ids[1];
    return true;
  }

  void find_newest(bool may_be_stale) {
    const std::string ref = source_.ref.empty() ? "HEAD" : source_.ref;
    if (fetcher_.options.offline && resolve(kept_as(ref))) return;
    try {
      fetch(ref);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unreachable || !may_be_stale || !resolve(kept_as(ref))) throw;
      fetcher_.warn_stale(error);
    }
  }

  void fetch(const std::string& ref) {
    if (fetcher_.options.offline) throw fetcher_.not_cached(source_);
    const bool is_new = !is_taken(repository_ / "HEAD");
    if (is_new) start_afresh();
    GitResult result = try_to_fetch(ref);
    if (!result.is_ok && !is_new && !git({"fsck", "--no-dangling"}).is_ok) {
      start_afresh();
      result = try_to_fetch(ref);
    }
    if (!result.is_ok) throw failure(ref, result.complaint);
    has_fetched_ = true;
  }

  GitResult try_to_fetch(const std::string& ref) {
    // Left by a git that was killed. No other is at work, since it is our turn.
    for (const std::string& name : {std::string("shallow"), kept_as(ref)}) {
      std::error_code ignored;
      std::filesystem::remove(repository_ / (name + ".lock"), ignored);
    }
    const std::string refspec = formatted("+{}:{}", ref, kept_as(ref));
    GitResult result = transfer({refspec}, "--depth=1");
    if (contains(result.complaint, "shallow")) result = transfer({refspec}, "");
    if (!result.is_ok && ref.size() >= 7 && is_hexadecimal(ref) && is_missing_ref(result.complaint)) {
      // Not every server gives out a commit by its id, and none by a short one.
      const bool is_shallow = is_taken(repository_ / "shallow");
      transfer({"+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"}, is_shallow ? "--unshallow" : "");
      result.is_ok = git({"update-ref", kept_as(ref), ref + "^{commit}"}).is_ok;
    }
    if (result.is_ok && !resolve(kept_as(ref)))
      throw Error(ErrorCode::not_found, formatted("`{}` of {} is not a commit", ref, source_.label()));
    return result;
  }

  GitResult transfer(std::initializer_list<std::string_view> refspecs, std::string_view depth) const {
    GitCall call{.arguments = {"fetch", "--progress", "--no-tags", "--no-recurse-submodules"},
                 .remote = &source_,
                 .progress = [&](std::string_view line) {
                   fetcher_.observer.progress(formatted("fetching {}: {}", source_.label(), line));
                 }};
    if (!depth.empty()) call.arguments.emplace_back(depth);
    call.arguments.insert(call.arguments.end(), {"--", source_.address});
    call.arguments.insert(call.arguments.end(), refspecs.begin(), refspecs.end());
    fetcher_.observer.progress("fetching " + source_.label());
    GitResult result = run_git(repository_, call);
    const std::optional<Source> with_token = result.is_ok ? std::nullopt : with_github_token(source_);
    if (!with_token) return result;
    call.remote = &*with_token;
    return run_git(repository_, call);
  }

  static bool is_missing_ref(std::string_view complaint) {
    return contains(complaint, "find remote ref") || contains(complaint, "not our ref") ||
           contains(complaint, "unadvertised object");
  }

  Error failure(std::string_view ref, std::string_view complaint) const {
    if (is_missing_ref(complaint)) {
      return {ErrorCode::not_found, formatted("{} has no branch, tag or commit `{}`", source_.label(), ref),
              is_object_id(ref) ? "if its history was rewritten, `hone update` moves to the newest commit"
                                : "check the spelling; a branch with a slash in it must be given as #REF"};
    }
    return {ErrorCode::unreachable, formatted("cannot fetch {}: {}", source_.label(), complaint),
            "check the address; for a private repository, `git ls-remote` on it must work without a prompt, "
            "through a credential helper or ssh-agent"};
  }

  // The folder itself stays, as it carries the lock.
  void start_afresh() const {
    for (const FolderEntry& entry : list_folder(repository_)) remove_tree(repository_ / entry.name);
    create_repository(repository_);
  }

  template <class Read>
  auto with_repair(const Read& attempt) -> std::invoke_result_t<Read>::value_type {
    if (auto result = attempt()) return std::move(*result);
    if (fetcher_.options.offline) throw fetcher_.not_cached(source_);
    start_afresh();
    fetch(std::string(revision));
    if (auto result = attempt()) return std::move(*result);
    throw Error(ErrorCode::io, formatted("git cannot read what it fetched from {}", source_.label()),
                "check for a full disk, in the cache and in the temporary folder");
  }

  Source source_;
  Fetcher& fetcher_;
  Path repository_;
  bool has_fetched_ = false;
  std::map<const Entry*, std::string> kept_;
};

}  // namespace

std::unique_ptr<Snapshot> open_git(const Source& source, const Wanted& wanted, Fetcher& fetcher) {
  return std::make_unique<GitSnapshot>(source, wanted, fetcher);
}

}  // namespace hone::install
