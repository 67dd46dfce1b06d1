#include "install/installation.hpp"

#include <set>

#include "install/lock_entry.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

FolderLock take_turn(const Path& root, const Observer& observer) {
  return {root, FolderLock::Kind::exclusive,
          [&] { observer.warn(formatted("waiting for another hone to finish in {}", root.native())); }};
}

}  // namespace

Installation::Installation(bool is_global, const Observer& observer)
    : turn_(take_turn(is_global ? home_folder() : current_folder(), observer)),
      scope(is_global),
      lock(read_lock(scope)),
      receipts(scope.lock_file()) {
  for (const auto& [name, entry] : lock.skills) {
    const auto [first, is_new] = name_by_folder_.emplace(folder_name_of(name), name);
    if (is_new) continue;
    throw Error(ErrorCode::invalid_input,
                formatted("`{}` and `{}` in {} would share one folder", first->second, name,
                          display(scope.lock_file())),
                "take one of the two entries out");
  }
}

void Installation::require_lock_file() const {
  if (is_taken(scope.lock_file())) return;
  throw Error(ErrorCode::not_found, formatted("there is no {}", display(scope.lock_file())),
              scope.is_global()
                  ? "start one with `hone add SOURCE --global`"
                  : "run this in the project's top folder or with --global, or start with `hone add SOURCE`");
}

std::optional<std::string> Installation::locked_name(std::string_view skill) const {
  const auto found = name_by_folder_.find(folder_name_of(skill));
  return found == name_by_folder_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Installation::select(std::span<const std::string> words) const {
  std::vector<std::string_view> all;
  for (const auto& [name, entry] : lock.skills) all.push_back(name);
  if (words.empty() || is_one_of("*", words)) return {all.begin(), all.end()};
  std::set<std::string> selected;
  for (const std::string& word : words) {
    const std::string shown = without_credentials(word);
    const auto is_from_it = [&](std::string_view name) {
      return shown_source(lock.skills.at(std::string(name))) == shown;
    };
    const auto name = locked_name(word);
    if (name && (equal_ignoring_case(*name, word) || folder_name_of(*name) == lower_case(word))) {
      selected.insert(*name);
    } else if (std::ranges::any_of(all, is_from_it)) {
      for (const std::string_view each : all) {
        if (is_from_it(each)) selected.emplace(each);
      }
    } else {
      const auto meant = closest_match(word, all);
      throw Error(
          ErrorCode::not_found, formatted("`{}` is not in {}", shown, display(scope.lock_file())),
          meant ? formatted("did you mean `{}`?", *meant) : "see `hone list` and `hone list --global`");
    }
  }
  return {selected.begin(), selected.end()};
}

}  // namespace hone::install
