#include "lint/link_target.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::lint {
namespace {

bool is_absolute(std::string_view target) {
  const bool has_drive = target.size() > 2 && target[1] == ':' && !is_digit(target[0]);
  return target.starts_with('/') || target.starts_with('\\') || target.starts_with("~/") || has_drive ||
         equal_ignoring_case(target.substr(0, 5), "file:");
}

}  // namespace

LinkTarget read_link_target(std::string_view target) {
  using Form = LinkTarget::Form;
  for (const std::string_view root : {"{baseDir}/", "${CLAUDE_SKILL_DIR}/"}) {
    if (target.starts_with(root)) target.remove_prefix(root.size());
  }
  if (is_absolute(target)) return {.form = Form::absolute};
  if (target.find_first_of("{}$<>*[]\"'|") != std::string_view::npos || contains(target, "...")) {
    return {.form = Form::placeholder};
  }

  const std::string decoded = percent_decode(target.substr(0, target.find_first_of("#?")));
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(decoded, "/\\")) {
    if (part == ".." && parts.empty()) return {.form = Form::outside};
    if (part == "..") {
      parts.pop_back();
    } else if (part != ".") {
      parts.push_back(part);
    }
  }
  return {.path = join(parts, "/")};
}

const std::vector<FolderEntry>& FolderIndex::entries_of(const std::string& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  try {
    if (is_new) listing->second = list_folder(path_in(root_, folder));
  } catch (const Error&) {
    listing->second.clear();  // No file can be found in what is not a readable folder.
  }
  return listing->second;
}

std::optional<std::string> FolderIndex::spelling_of(std::string_view path) {
  std::string spelling;
  for (const std::string_view part : split(path, "/")) {
    const std::vector<FolderEntry>& entries = entries_of(spelling);
    auto found = std::ranges::lower_bound(entries, part, {}, &FolderEntry::name);
    if (found == entries.end() || found->name != part) {
      found =
          std::ranges::find_if(entries, [&](auto& entry) { return equal_ignoring_case(entry.name, part); });
    }
    if (found == entries.end()) return std::nullopt;
    spelling = path_in(spelling, found->name);
    if (found->type == FileType::link && status_of(path_in(root_, spelling)).type == FileType::absent)
      return {};
  }
  return spelling;
}

std::optional<std::string> FolderIndex::likely_meant(std::string_view path) {
  constexpr size_t most_compared = 200;
  if (++guesses_ > most_compared) return std::nullopt;
  const std::string folder(parent_of(path));
  std::vector<std::string_view> names;
  for (const FolderEntry& entry : entries_of(folder)) {
    if (names.size() < most_compared && entry.name != base_name(path)) names.push_back(entry.name);
  }
  if (const auto close = closest_match(base_name(path), names)) return path_in(folder, *close);
  for (const char* other : {"", "references", "reference", "scripts", "assets"}) {
    if (auto moved = spelling_of(path_in(other, base_name(path)))) return moved;
  }
  return std::nullopt;
}

}  // namespace hone::lint
