#include "install/prompt_file.hpp"

#include "install/package.hpp"
#include "skill/skill.hpp"
#include "skill/skill_files.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::install {
namespace {

constexpr size_t most_candidates = 30;
constexpr size_t most_folders = 500;

// Those nearest the top come first.
std::vector<std::string> candidates_in(Snapshot& snapshot, std::string_view top) {
  std::vector<std::string> found;
  std::vector<std::string> folders = {std::string(top)};
  for (size_t index = 0; index < std::min(folders.size(), most_folders); ++index) {
    for (const Entry& entry : snapshot.list(folders[index])) {
      const std::string_view name = base_name(entry.path);
      if (name.starts_with('.') || is_litter(name)) continue;
      if (entry.type == FileType::folder) {
        folders.push_back(entry.path);
      } else if (is_one_of(extension_of(name), {".md", ".txt", ".prompt"})) {
        found.push_back(entry.path.substr(top.empty() ? 0 : top.size() + 1));
      }
    }
  }
  return found;
}

Error missing(const std::string& place, std::string_view file, std::vector<std::string> candidates) {
  const std::string message = file.empty()
                                  ? formatted("{} has no SKILL.md, and no {}", place, default_prompt_file)
                                  : formatted("{} has no file `{}`", place, file);
  if (contains(file, " ") && extension_of(file).size() < 2)
    return {ErrorCode::not_found, message, "to give a request, put -p before it"};
  if (candidates.empty())
    return {ErrorCode::not_found, message, "it has no .md, .txt or .prompt file at all"};
  const size_t more = candidates.size() - std::min(candidates.size(), most_candidates);
  candidates.resize(candidates.size() - more);
  return {ErrorCode::not_found, message,
          formatted("name one of its files: {}{}", join(candidates, ", "),
                    more > 0 ? formatted(" and {} more", more) : "")};
}

std::string checked_text(std::string text, const std::string& name) {
  const auto refuse = [&](std::string_view cause, const char* hint) {
    throw Error(ErrorCode::invalid_input, formatted("{} is {}", name, cause), hint);
  };
  if (starts_like_utf16(text)) refuse("UTF-16", "save it as UTF-8");
  if (first_invalid_byte(text) || text.find('\0') != std::string::npos)
    refuse("not UTF-8 text", "save it as UTF-8");
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (trim(text).empty()) refuse("empty", "write the prompt in it");
  return text;
}

}  // namespace

std::string read_prompt_file(Snapshot& snapshot, const Source& source, std::string_view folder,
                             std::string_view file) {
  const std::string name = Path(file.empty() ? default_prompt_file : file).lexically_normal();
  if (!is_contained_path(name))
    throw Error(ErrorCode::usage, formatted("`{}` is outside the source", file), "give a path within it");
  const Entry* entry = snapshot.find(path_in(folder, name));
  if (entry == nullptr || entry->type == FileType::folder) {
    const std::vector<std::string> candidates = candidates_in(snapshot, folder);
    const auto alike =
        std::ranges::find_if(candidates, [&](auto& other) { return equal_ignoring_case(other, name); });
    if (alike == candidates.end()) throw missing(shown_path(source, folder), file, candidates);
    entry = snapshot.find(path_in(folder, *alike));
  }
  const std::string shown = shown_path(source, entry->path);
  entry = follow_link(snapshot, *entry, "");
  if (entry == nullptr || entry->type != FileType::file)
    throw Error(ErrorCode::invalid_input, formatted("{} does not lead to a file of the source", shown));
  if (entry->size > largest_skill_file)
    throw Error(ErrorCode::invalid_input,
                formatted("{} is over the limit of {}", shown, size_text(largest_skill_file)));
  return checked_text(snapshot.read_one(*entry), shown);
}

}  // namespace hone::install
