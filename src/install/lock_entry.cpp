#include "install/lock_entry.hpp"

#include "install/git.hpp"
#include "skill/location.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/timestamp.hpp"

namespace hone::install {
namespace {

using Kind = Source::Kind;

std::string relative_source(const Scope& scope, const Path& path) {
  const std::string relative = path.lexically_relative(scope.root());
  return relative == "." || relative == ".." || relative.starts_with("../") ? relative : "./" + relative;
}

LockEntry git_entry(const Scope& scope, const Source& source, const Package& package) {
  LockEntry entry{.source = source.label(),
                  .source_url = source.address,
                  .ref = source.ref,
                  .source_type = source.is_on("gitlab.com") ? "gitlab" : "git",
                  .skill_path = path_in(package.folder, skill_file_name),
                  .hash = package.computed_hash};
  if (entry.source == source.address) return entry;
  entry.source_type = "github";
  if (scope.is_global()) {
    entry.hash = package.tree_id;
  } else {
    entry.source_url.clear();
  }
  return entry;
}

LockEntry well_known_entry(const Scope& scope, const Source& source, const Package& package) {
  const std::string& host = source.url.host;
  return {.source = host.starts_with("www.") ? host.substr(4) : host,
          .source_url = source.address,
          .source_type = "well-known",
          .hash = scope.is_global() ? "" : package.computed_hash,
          .source_base_url = scope.is_global() ? source.address : "",
          .well_known_digest = package.index_digest};
}

// As `skills` would write it. It writes none for a download.
LockEntry plain_entry(const Scope& scope, const Source& source, const Package& package) {
  if (source.kind == Kind::git) return git_entry(scope, source, package);
  if (!package.index_digest.empty()) return well_known_entry(scope, source, package);
  const bool is_local = source.kind == Kind::local;
  return {.source = is_local && !scope.is_global() ? relative_source(scope, source.address) : source.address,
          .source_url = scope.is_global() ? source.address : "",
          .source_type = is_local ? "local" : "download",
          .hash = package.computed_hash};
}

}  // namespace

LockEntry entry_for(const Scope& scope, const Source& source, const Package& package, Layout layout,
                    const LockEntry* before) {
  LockEntry entry = plain_entry(scope, source, package);
  entry.record = {.revision = package.revision,
                  .folder = source.kind == Kind::git ? "" : package.folder,
                  .layout = std::move(layout),
                  .files = package.files};
  if (before != nullptr) entry.other_fields = before->other_fields;
  if (scope.is_global()) {
    entry.installed_at = before != nullptr ? before->installed_at : timestamp();
    entry.updated_at = before != nullptr && is_as_locked(*before, package) ? before->updated_at : timestamp();
  }
  return entry;
}

Source source_of(const Scope& scope, const LockEntry& entry) {
  const std::string& type = entry.source_type;
  const std::string& address = entry.source_url.empty() ? entry.source : entry.source_url;
  if (type == "local") return {.kind = Kind::local, .address = real_path(scope.root() / entry.source)};
  if (type == "github" && !contains(address, ":"))
    return git_source(formatted("https://github.com/{}.git", address), entry.ref);
  if (is_one_of(type, {"github", "gitlab", "git"})) return git_source(address, entry.ref);
  if (is_one_of(type, {"well-known", "download"})) {
    const Url url = parse_url(entry.source_base_url.empty() ? address : entry.source_base_url);
    return {.kind = type == "download" ? Kind::download : Kind::site, .address = url.shown(), .url = url};
  }
  throw Error(ErrorCode::invalid_input, formatted("hone cannot fetch a source of type `{}`", shortened(type)),
              "use the tool that added it");
}

std::optional<std::string> folder_in_source(const LockEntry& entry) {
  if (!entry.skill_path.empty()) return std::string(parent_of(entry.skill_path));
  return entry.record ? std::optional(entry.record->folder) : std::nullopt;
}

bool is_as_locked(const LockEntry& entry, const Package& package) {
  if (entry.record) return entry.record->files == package.files;
  if (entry.hash.empty())
    return !package.index_digest.empty() && entry.well_known_digest == package.index_digest;
  return entry.hash == package.computed_hash || entry.hash == package.tree_id;
}

bool is_as_locked(const LockEntry& entry, const Path& folder, const Installed& installed) {
  if (entry.record) return entry.record->files == installed.fingerprints();
  // The hashes of `skills` say nothing of these.
  const bool has_unhashed = std::ranges::any_of(installed.tree, [](const TreeFile& file) {
    return contains("/" + file.path, "/node_modules/") || contains("/" + file.path + "/", "/.git/");
  });
  if (has_unhashed || !installed.others.empty()) return false;
  return entry.hash == (is_object_id(entry.hash) ? tree_id_of(folder) : computed_hash(installed.tree));
}

std::string shown_source(const LockEntry& entry) {
  return without_credentials(entry.source);
}

}  // namespace hone::install
