#include "install/runnable.hpp"

#include "install/prompt_file.hpp"
#include "install/use.hpp"
#include "skill/discovery.hpp"
#include "skill/selection.hpp"
#include "skill/skill.hpp"
#include "support/cache.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::install {
namespace {

constexpr std::string_view cache_section = "runs-1";
constexpr std::chrono::seconds freshness = std::chrono::hours(1);

std::string cache_key(const RunRequest& request) {
  return wire_text({request.source, github_host(), request.file, request.skills, request.is_full_depth});
}

std::optional<Runnable> recall(const RunRequest& request) {
  const nlohmann::json record = parse_json(cache_get(cache_section, cache_key(request)).value_or(""));
  const std::chrono::seconds age(std::time(nullptr) - static_cast<std::time_t>(count_at(record, "time")));
  if (request.must_be_fresh || age < std::chrono::seconds(0) || age > freshness) return std::nullopt;
  Runnable runnable{.prompt = text_at(record, "prompt"), .age = age};
  for (const std::string& file : texts_at(record, "skills")) {
    if (!is_file(file)) return std::nullopt;
    runnable.skills.push_back(locate_skill_file(file));
  }
  return runnable;
}

void remember(const RunRequest& request, const Runnable& runnable) {
  Json record = {{"time", std::time(nullptr)}, {"prompt", runnable.prompt}};
  for (const SkillLocation& skill : runnable.skills) record["skills"].push_back(skill.file);
  cache_put(cache_section, cache_key(request), wire_text(record));
}

Runnable fetch(const Source& source, const RunRequest& request, Fetcher& fetcher) {
  const auto snapshot = fetcher.open(source, {.may_be_stale = !request.must_be_fresh});
  std::vector<std::string> names = request.skills;
  if (!source.skill.empty()) names.push_back(source.skill);
  std::vector<Offer> offers;
  if (request.file.empty() || !names.empty()) {
    offers = select_offers(find_offers(*snapshot, source, request.is_full_depth, fetcher.observer),
                           names.empty() ? std::vector<std::string>{"*"} : names);
  }
  if (offers.empty() || !request.file.empty())
    return {.prompt = read_prompt_file(*snapshot, source, offers.empty() ? source.folder : offers[0].folder,
                                       request.file)};
  Runnable runnable;
  for (const Package& package : read_packages(*snapshot, source, offers, fetcher))
    runnable.skills.push_back(locate_skill_file(unpack_skill(package.name, package.tree) / skill_file_name));
  return runnable;
}

Runnable prompt_in(const Path& folder, std::string_view file) {
  return {.prompt = read_prompt_file(*folder_snapshot(folder),
                                     {.kind = Source::Kind::local, .address = folder}, "", file)};
}

// An action skill need have no frontmatter.
std::string name_of(const SkillLocation& skill) {
  const std::string name = skill.is_loose ? "" : load_skill(skill).name;
  return name.empty() ? Path(skill.is_loose ? skill.file : skill.folder).stem().native() : name;
}

void keep_named(std::vector<SkillLocation>& skills, std::span<const std::string> names) {
  if (names.empty()) return;
  std::vector<Offer> offers;
  for (const SkillLocation& skill : skills) offers.push_back({.name = name_of(skill), .folder = skill.file});
  offers = select_offers(offers, names);
  std::erase_if(skills,
                [&](auto& skill) { return std::ranges::count(offers, skill.file, &Offer::folder) == 0; });
}

std::vector<SkillLocation> skills_at(const Path& place, std::span<const std::string> names) {
  std::vector<SkillLocation> skills =
      is_file(place) ? select_skills({{place.native()}}, current_folder(), Search::actions)
                     : discover_skills(place, Search::actions);
  std::erase_if(skills, [](const SkillLocation& skill) {
    return skill.action_source.empty() && (skill.is_loose || !is_taken(skill.file));
  });
  keep_named(skills, names);
  return skills;
}

// Skills on this machine run where they are.
Runnable find_here(const RunRequest& request) {
  const Path place = searched_places({&request.source, 1}, current_folder(), Search::actions).at(0);
  if (is_file(place) && !request.file.empty()) {
    throw Error(ErrorCode::usage,
                formatted("{} is a file, so it holds no `{}`", display(place), request.file),
                "to give a request, put -p before it");
  }
  if (is_file(place) && !equal_ignoring_case(place.filename().native(), skill_file_name) &&
      !defines_actions(place))
    return prompt_in(real_path(place).parent_path(), real_path(place).filename().native());
  const Path folder = real_path(is_folder(request.source) ? Path(request.source) : place);
  if (!request.file.empty() && request.skills.empty()) return prompt_in(folder, request.file);
  std::vector<SkillLocation> skills = skills_at(place, request.skills);
  if (skills.empty()) return prompt_in(folder, request.file);
  if (!request.file.empty()) return prompt_in(real_path(skills[0].folder), request.file);
  return {.skills = std::move(skills)};
}

bool is_here(const std::string& source) {
  if (is_file(source)) return !is_one_of(extension_of(source), {".zip", ".skill", ".tar", ".gz", ".tgz"});
  return is_folder(source) || source.find_first_of("/:") == std::string::npos;
}

}  // namespace

Runnable find_runnable(const RunRequest& request, Fetcher& fetcher) {
  if (is_here(request.source)) return find_here(request);
  // What is on this machine may have changed, and is known by its place rather than by the user's words.
  if (is_file(request.source))
    return fetch(parse_source(real_path(request.source).native()), request, fetcher);
  if (auto recalled = recall(request)) return std::move(*recalled);
  const Source source = parse_source(request.source);
  Runnable runnable = fetch(source, request, fetcher);
  if (source.kind != Source::Kind::local && !fetcher.options.offline) remember(request, runnable);
  return runnable;
}

}  // namespace hone::install
