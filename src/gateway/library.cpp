#include "gateway/library.hpp"

#include <functional>

#include "skill/selection.hpp"
#include "support/deadline.hpp"
#include "support/error_text.hpp"
#include "support/format.hpp"

namespace hone::gateway {
namespace {

// Editors and git save a file by removing it and making another, and calls must not fail in between.
constexpr std::chrono::seconds time_to_come_back{1};

bool has_actions(const SkillLocation& location) {
  return !location.action_source.empty();
}

const std::string& source_of(const SkillLocation& location) {
  return has_actions(location) ? location.action_source : location.file;
}

std::optional<Error> why_not_servable(const Skill& skill) {
  const auto error = [&](std::string_view cause, std::string hint) {
    return Error(ErrorCode::invalid_input, formatted("{}: {}", display_path(skill.location.file), cause),
                 std::move(hint));
  };
  if (skill.unreadable) return error(skill.unreadable->cause, skill.unreadable->hint);
  if (skill.description.empty())
    return error("it has no `description`, by which agents would choose it", "see `hone lint`");
  return std::nullopt;
}

// Loading again gives new objects for what is unchanged, which would cost a skill its worker.
bool has_same_content(const ServedSkill& left, const ServedSkill& right) {
  if (left.code && right.code)
    return left.code->bytecode == right.code->bytecode &&
           left.code->manifest.json == right.code->manifest.json;
  return left.instructions && right.instructions && left.instructions->source == right.instructions->source;
}

bool is_same_catalogue(const Catalogue& left, const Catalogue& right) {
  const auto identity = [](const ServedSkill& skill) { return std::tie(skill.code, skill.instructions); };
  return left.problems == right.problems &&
         std::ranges::equal(left.skills, right.skills, {}, identity, identity);
}

// A place whose skills have all been deleted has none, where at the start that is an error.
std::vector<SkillLocation> skills_still_at(const Path& place) try {
  return select_skills(std::array{place.native()}, current_folder(), Search::actions);
} catch (const Error& error) {
  if (error.code() != ErrorCode::not_found) throw;
  return {};
}

}  // namespace

Library::Library(std::span<const std::string> operands)
    : places_(searched_places(operands, current_folder(), Search::actions)) {
  watch_places();
  Reading reading = read(select_skills(operands, current_folder(), Search::actions));
  if (reading.entries.empty() && !reading.errors.empty()) throw Error(reading.errors.front().second);
  adopt(watch(reading.folders) ? read_again() : std::move(reading));
}

bool Library::refresh() {
  const Changes changes = watch_.pending();
  if (!changes.overflowed &&
      std::ranges::none_of(changes.paths, std::bind_front(&Library::concerns_skills, this)))
    return false;
  try {
    Reading reading = read_again();
    if (std::ranges::any_of(entries_, [&](auto& entry) { return !reading.entries.contains(entry.first); })) {
      sleep_until(deadline_in(time_to_come_back));
      reading = read_again();
    }
    return adopt(std::move(reading));
  } catch (const Error& error) {
    return adopt({.entries = entries_, .errors = {{"", error}}});
  }
}

// A folder that was not yet watched may have changed since it was read.
Library::Reading Library::read_again() {
  watch_places();
  Reading reading = read(locate());
  return watch(reading.folders) ? read_again() : reading;
}

void Library::watch_places() {
  for (const Path& place : places_) {
    // For the place itself being replaced, or made again.
    watch_.watch({place.parent_path()});
    Folders folders;
    add_folder_tree(folders, real_path(place));
    watch(folders);
  }
}

bool Library::watch(const Folders& folders) {
  skill_folders_.insert(folders.begin(), folders.end());
  return watch_.watch(folders);
}

bool Library::concerns_skills(const Path& changed) const {
  return std::ranges::count(places_, changed) > 0 || skill_folders_.contains(parent_of(changed.native()));
}

std::vector<SkillLocation> Library::locate() const {
  std::map<std::string, SkillLocation> by_source;
  for (const Path& place : places_) {
    for (const SkillLocation& location : skills_still_at(place))
      by_source.emplace(source_of(location), location);
  }
  // An edit can leave a file that no longer looks like a skill. That is a broken edit, and no removal.
  for (const auto& [source, entry] : entries_) {
    if (!has_actions(entry.location) || by_source.contains(source) || !is_file(source) ||
        defines_actions(source))
      continue;
    by_source.erase(entry.location.file);
    by_source.emplace(source, entry.location);
  }
  std::vector<SkillLocation> locations;
  for (auto& [source, location] : by_source) locations.push_back(std::move(location));
  return locations;
}

Library::Reading Library::read(const std::vector<SkillLocation>& locations) const {
  Reading reading;
  std::vector<SkillLocation> with_actions;
  std::ranges::copy_if(locations, std::back_inserter(with_actions), has_actions);
  for (size_t index = 0; action::Load& load : action::load_skills(with_actions)) {
    reading.folders.merge(folders_of(load.inputs));
    add(reading, with_actions[index++], {.code = std::move(load.skill)}, std::move(load.error));
  }
  for (const SkillLocation& location : locations) {
    if (has_actions(location)) continue;
    reading.folders.insert(real_path(location.file).parent_path());
    Skill skill = load_skill(location);
    if (!skill.is_offered_to_model()) continue;
    if (skill.name.empty())
      skill.name = location.is_loose ? Path(location.file).stem() : Path(location.folder).filename();
    std::optional<Error> error = why_not_servable(skill);
    add(reading, location, {.instructions = std::make_shared<const Skill>(std::move(skill))},
        std::move(error));
  }
  return reading;
}

void Library::add(Reading& reading, const SkillLocation& location, ServedSkill skill,
                  std::optional<Error> error) const {
  const auto last = entries_.find(source_of(location));
  const bool is_kept = last != entries_.end() && (error || has_same_content(last->second.skill, skill));
  if (is_kept) reading.entries.insert(*last);
  if (error) {
    reading.errors.emplace_back(is_kept ? last->second.skill.name() : "", std::move(*error));
  } else if (!is_kept) {
    reading.entries.emplace(source_of(location), Entry{.location = location, .skill = std::move(skill)});
  }
}

bool Library::adopt(Reading reading) {
  entries_ = std::move(reading.entries);
  std::vector<ServedSkill> skills;
  for (const auto& [source, entry] : entries_) skills.push_back(entry.skill);
  std::vector<Problem> problems;
  for (const auto& [kept, error] : reading.errors) {
    Problem& problem = problems.emplace_back(Problem{.skill = kept, .message = with_hint(error)});
    if (!kept.empty()) problem.message += formatted("; `{}` is served as it last worked", kept);
  }
  Catalogue next = make_catalogue(++generation_, std::move(skills), std::move(problems));
  if (catalogue_ && is_same_catalogue(*catalogue_, next)) return false;
  catalogue_ = std::make_shared<const Catalogue>(std::move(next));
  return true;
}

}  // namespace hone::gateway
