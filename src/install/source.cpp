#include "install/source.hpp"

#include "skill/location.hpp"
#include "support/archive.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone::install {
namespace {

using Kind = Source::Kind;
using Parts = std::span<const std::string_view>;

constexpr std::string_view github_prefix = "https://github.com/";
constexpr size_t longest_source = 4096;

// It repeats nothing of the source, in which a mistyped token could not be told from the rest.
Error unusable(std::string_view cause) {
  return {ErrorCode::usage, formatted("the source {}", cause),
          "give OWNER/REPO, a git or https address, or a path that starts with ./ or /"};
}

std::string_view without_suffix(std::string_view text, std::string_view suffix) {
  return text.ends_with(suffix) ? text.substr(0, text.size() - suffix.size()) : text;
}

std::string checked_ref(std::string_view ref) {
  static const Regex forbidden(R"(\A[-+]|[\x00-\x20\x7F~^:?*\[\\]|\.\.|@\{)");
  if (forbidden.matches(ref)) {
    throw Error(ErrorCode::usage, formatted("`{}` is not a branch, tag or commit", shortened(ref)),
                "a ref cannot start with - or +, or hold a space or any of ~ ^ : ? * [ \\");
  }
  return std::string(ref);
}

std::string checked_folder(std::string_view text) {
  std::vector<std::string_view> parts = split(text, "/");
  std::erase(parts, ".");
  if (!parts.empty() && parts.back() == skill_file_name) parts.pop_back();
  std::string folder = join(parts, "/");
  if (!folder.empty() && !is_contained_path(folder)) throw unusable("has a path that leaves the repository");
  return folder;
}

void check_git_address(std::string_view address) {
  static const Regex with_scheme(R"(\A(?:(?:ssh|git)://(?:\w[^/:@]*@)?[\w\[][^/@]*/|file:///?)[^-])");
  static const Regex like_scp(R"(\A(?:\w[^/:@]*@)?\w[\w.-]*:(?![-:]|//)[^@]+\z)");
  static const Regex control(R"([\x00-\x1F\x7F])");
  if (address.starts_with('-')) throw unusable("looks like an option");
  if (control.matches(address) || !(with_scheme.matches(address) || like_scp.matches(address)))
    throw unusable("is not an address that hone can use");
}

Source repository_at(Url url, Parts path, std::string_view suffix = ".git") {
  url.path = formatted("/{}{}", without_suffix(join(path, "/"), suffix), suffix);
  url.query.clear();
  return {.address = url.shown(), .url = std::move(url)};
}

// `view` is what follows the repository in the address of a page: tree/REF/FOLDER or blob/REF/FILE.
Source viewed(Source source, Parts view) {
  if (view.size() < 2 || !is_one_of(view[0], {"tree", "blob"})) return source;
  source.ref = checked_ref(percent_decode(view[1]));
  const std::string path = percent_decode(join(view.subspan(2), "/"));
  source.folder = checked_folder(view[0] == "blob" ? parent_of(path) : path);
  return source;
}

Source azure_repository(const Url& url, Parts path) {
  Source source = repository_at(url, path, "");
  source.folder = checked_folder(url.parameter("path"));
  const std::string version = url.parameter("version");
  if (version.size() > 2) source.ref = checked_ref(version.substr(2));  // After GB, GT or GC.
  return source;
}

bool is_hosted_file(const Url& url) {
  static const Regex on_github(R"(\A/[^/]+/[^/]+/(?:archive|raw|releases/(?:latest/)?download)/)");
  if (url.host == "github.com") return on_github.matches(url.path);
  return url.host == "codeload.github.com" || url.host.ends_with(".githubusercontent.com") ||
         contains(url.path, "/-/archive/") || contains(url.path, "/-/raw/");
}

Source http_source(const Url& url, bool has_ref) {
  if (is_hosted_file(url)) return {.kind = Kind::download, .address = url.shown(), .url = url};
  const std::vector<std::string_view> all = split(url.path, "/");
  const Parts parts = all;
  const auto position = [&](std::string_view part) {
    return static_cast<size_t>(std::ranges::find(parts, part) - parts.begin());
  };
  if (parts.size() >= 2 && (url.host == "github.com" || url.host == github_host()))
    return viewed(repository_at(url, parts.first(2)), parts.subspan(2));
  if (const size_t dash = position("-");
      dash + 2 < parts.size() && is_one_of(parts[dash + 1], {"tree", "blob"}))
    return viewed(repository_at(url, parts.first(dash)), parts.subspan(dash + 1));
  if (parts.size() >= 2 && url.host == "gitlab.com") return repository_at(url, parts.first(position("-")));
  if (const size_t marker = position("_git"); marker + 1 < parts.size())
    return azure_repository(url, parts.first(marker + 2));
  if (has_ref || without_suffix(url.path, "/").ends_with(".git")) return repository_at(url, parts, "");
  return {.kind = Kind::site, .address = url.shown(), .url = url};
}

// OWNER/REPO, OWNER/REPO/FOLDER or OWNER/REPO@SKILL.
Source shorthand_source(std::string_view text) {
  static const Regex pattern(R"(\A(\w[\w.-]*/[\w.-]+)(/[^@]*)?(@.+)?\z)");
  const auto match = pattern.find(text);
  if (!match) throw unusable(text.starts_with('-') ? "looks like an option" : "is not one that hone knows");
  const auto group = [&](size_t index) {
    return index < match->groups.size() ? match->groups[index].in(text) : "";
  };
  if (!is_contained_path(group(0))) throw unusable("has a path that leaves the repository");
  Source source = repository_at({.origin = "https://" + github_host(), .host = github_host()}, {{group(0)}});
  source.folder = checked_folder(group(1));
  if (!group(2).empty()) source.skill = group(2).substr(1);
  return source;
}

Source remote_source(std::string_view text, bool has_ref) {
  if (text.starts_with("github:")) return shorthand_source(text.substr(text.find(':') + 1));
  if (text.starts_with("gitlab:"))
    return http_source(parse_url(formatted("https://gitlab.com/{}", text.substr(text.find(':') + 1))), true);
  if (is_http(text)) return http_source(parse_url(std::string(text)), has_ref);
  return contains(text, ":") ? git_source(text, "") : shorthand_source(text);
}

bool is_local_path(std::string_view text) {
  return text == "." || text == ".." || text.starts_with('/') || text.starts_with("./") ||
         text.starts_with("../");
}

}  // namespace

std::string Source::label() const {
  if (kind == Kind::local) return display_path(address);
  if (kind != Kind::git || !address.starts_with(github_prefix)) return address;
  return std::string(without_suffix(address, ".git").substr(github_prefix.size()));
}

bool Source::is_on(std::string_view host) const {
  return url.host == host;
}

bool Source::is_same_place(const Source& other) const {
  if (kind != Kind::git) return without_suffix(address, "/") == without_suffix(other.address, "/");
  const auto plain = [](const Source& source) {
    const std::string_view bare = without_suffix(without_suffix(source.address, "/"), ".git");
    return source.is_on("github.com") ? lower_case(bare) : std::string(bare);
  };
  return plain(*this) == plain(other);
}

Source git_source(std::string_view address, std::string_view ref) {
  Source source{.address = std::string(address)};
  if (is_http(address)) {
    const Url url = parse_url(source.address);
    source = repository_at(url, split(url.path, "/"), "");
  } else {
    check_git_address(address);
  }
  source.ref = checked_ref(ref);
  return source;
}

Source parse_source(std::string_view text) {
  if (text.size() > longest_source) throw unusable("is too long");
  if (is_local_path(text)) {
    const Path path = real_path(text);
    return {.kind = Kind::local, .address = path.filename() == skill_file_name ? path.parent_path() : path};
  }
  const size_t hash = std::min(text.find('#'), text.size());
  const std::string_view fragment = text.substr(std::min(hash + 1, text.size()));
  Source source = remote_source(text.substr(0, hash), !fragment.empty());
  const size_t at = std::min(fragment.find('@'), fragment.size());
  if (at > 0) source.ref = checked_ref(percent_decode(fragment.substr(0, at)));
  if (at < fragment.size()) source.skill = percent_decode(fragment.substr(at + 1));
  if (source.kind != Kind::git && !source.ref.empty()) throw unusable("is a file, which has no ref");
  return source;
}

std::string github_host() {
  static const Regex host(R"(\A\w[\w.-]*\z)");
  return host.matches(variable("GH_HOST")) ? lower_case(variable("GH_HOST")) : "github.com";
}

bool is_hexadecimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace hone::install
