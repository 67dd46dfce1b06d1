#include "install/offers.hpp"

#include <set>

#include "install/package.hpp"
#include "install/skill_folders.hpp"
#include "skill/skill.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/secrets.hpp"

namespace hone::install {
namespace {

// It leaves room, within the 255 bytes of a file name, for that of the staging folder.
constexpr size_t longest_installed_name = 240;

struct Reading {
  Offer offer;
  std::optional<Diagnostic> problem;
};

Diagnostic problem_at(const Skill& skill, size_t offset, std::string_view cause, std::string hint) {
  SpanFinder finder(skill.source);
  return {.level = Level::warn,
          .path = skill.location.file,
          .span = safe_span(finder, skill.source, {.begin = offset, .end = offset + 1}),
          .message = formatted("skipped this skill: {}", cause),
          .hint = std::move(hint)};
}

std::optional<Diagnostic> why_unusable(const Skill& skill) {
  if (const auto& unreadable = skill.unreadable)
    return problem_at(skill, unreadable->offset, unreadable->cause, unreadable->hint);
  if (const auto& problem = skill.frontmatter.problem) {
    return problem_at(skill, problem->offset, "its frontmatter is not valid YAML: " + problem->message,
                      "mend this line; `hone lint` on the skill says more");
  }
  if (skill.name.empty() || skill.description.empty()) {
    return problem_at(skill, 0, skill.name.empty() ? "it has no name" : "it has no description",
                      "start the file with `name:` and `description:` between two `---` lines");
  }
  if (skill.name.size() > longest_installed_name)
    return problem_at(skill, 0, "its name is too long", "shorten it");
  return std::nullopt;
}

Reading read_skill(const Source& source, const std::string& folder, std::string text) {
  const Skill skill =
      parse_skill({.file = shown_path(source, path_in(folder, skill_file_name))}, std::move(text));
  const YamlEntry* metadata = skill.field("metadata");
  const YamlEntry* internal = metadata != nullptr ? metadata->value.find("internal") : nullptr;
  return {.offer = {.name = skill.name,
                    .description = skill.description,
                    .folder = folder,
                    .is_internal = internal != nullptr && internal->value.text == "true" &&
                                   !is_one_of(variable("INSTALL_INTERNAL_SKILLS"), {"1", "true"})},
          .problem = why_unusable(skill)};
}

class Finder {
 public:
  Finder(Snapshot& snapshot, const Source& source, const Observer& observer)
      : snapshot_(snapshot), source_(source), observer_(observer) {}

  void consider(const std::vector<std::string>& candidates) {
    std::vector<std::string> folders;
    std::vector<const Entry*> files;
    for (const std::string& folder : candidates) {
      const Entry* file = seen_.insert(folder).second ? skill_file_in(folder) : nullptr;
      if (file == nullptr) continue;
      folders.push_back(folder);
      files.push_back(file);
    }
    std::vector<std::string> texts = read_within_limit(snapshot_, files);
    std::vector<Reading> readings(files.size());
    parallel_for(
        files.size(),
        [&](size_t index) { readings[index] = read_skill(source_, folders[index], std::move(texts[index])); },
        32);
    for (Reading& reading : readings) accept(std::move(reading));
  }

  std::vector<Offer> offers;

 private:
  const Entry* skill_file_in(const std::string& folder) {
    const Entry* file = snapshot_.find(path_in(folder, skill_file_name));
    if (file == nullptr) return nullptr;
    file = follow_link(snapshot_, *file, folder);
    if (file != nullptr && file->type == FileType::file && file->size <= largest_skill_file) return file;
    skip(folder, formatted("its SKILL.md is not a file of the skill's own, of at most {}",
                           size_text(largest_skill_file)));
    return nullptr;
  }

  void accept(Reading reading) {
    if (reading.problem && snapshot_.find(path_in(reading.offer.folder, action_file_name)) != nullptr)
      reading.problem->hint = build_first_hint;
    if (reading.problem) return observer_.skipped(*reading.problem);
    const Offer& offer = reading.offer;
    if (is_installed_copy(offer)) return;
    const std::string folder_name = folder_name_of(offer.name);
    const auto [first, is_new] = first_by_folder_.emplace(folder_name, offer);
    if (is_new) return offers.push_back(std::move(reading.offer));
    const std::string other = shown_path(source_, first->second.folder);
    if (equal_ignoring_case(first->second.name, offer.name))
      return skip(offer.folder, formatted("the one in {} has the same name", other));
    observer_.warn(
        formatted("`{}` and the skill in {} both install as {}; ask for this one by name, with `--as NAME`",
                  offer.name, other, folder_name));
    offers.emplace_back(std::move(reading.offer)).is_internal = true;
  }

  // What the source's own lock lists, in an agent's folder, is someone else's skill.
  bool is_installed_copy(const Offer& offer) {
    if (!offer.folder.starts_with('.') || offer.folder == source_.folder) return false;
    if (!locked_) locked_ = locked_names(snapshot_);
    return locked_->contains(offer.name);
  }

  void skip(std::string_view folder, std::string_view cause) const {
    observer_.warn(formatted("skipped the skill in {}: {}", shown_path(source_, folder), cause));
  }

  Snapshot& snapshot_;
  const Source& source_;
  const Observer& observer_;
  std::set<std::string> seen_;
  std::map<std::string, Offer> first_by_folder_;
  std::optional<std::set<std::string>> locked_;
};

const Offer& offer_named(std::span<const Offer> offers, std::string_view name) {
  for (const Offer& offer : offers) {
    if (equal_ignoring_case(offer.name, name)) return offer;
  }
  std::vector<std::string_view> names;
  for (const Offer& offer : offers) {
    if (equal_ignoring_case(base_name(offer.folder), name) || folder_name_of(offer.name) == name)
      return offer;
    names.push_back(offer.name);
  }
  const auto meant = closest_match(name, names);
  throw Error(ErrorCode::not_found, formatted("the source has no skill named `{}`", name),
              meant ? formatted("did you mean `{}`?", *meant)
                    : "see them with `hone add SOURCE --list`, or look further with --full-depth");
}

}  // namespace

std::vector<Offer> find_offers(Snapshot& snapshot, const Source& source, bool full_depth,
                               const Observer& observer) {
  Finder finder(snapshot, source, observer);
  finder.consider({source.folder});
  if (finder.offers.empty() || full_depth) finder.consider(usual_skill_folders(snapshot, source.folder));
  if (finder.offers.empty() || full_depth) finder.consider(all_skill_folders(snapshot, source.folder));
  return std::move(finder.offers);
}

std::vector<Offer> select_offers(std::span<const Offer> offers, std::span<const std::string> names) {
  std::set<const Offer*> named;
  for (const std::string& name : names) {
    if (name != "*") named.insert(&offer_named(offers, name));
  }
  const bool wants_all = is_one_of("*", names);
  std::vector<Offer> selected;
  std::ranges::copy_if(offers, std::back_inserter(selected), [&](const Offer& offer) {
    return named.contains(&offer) || (wants_all && !offer.is_internal);
  });
  return selected;
}

std::string folder_name_of(std::string_view skill_name) {
  std::string name;
  for (const char byte : lower_case(skill_name)) {
    if (is_alphanumeric(byte) || byte == '.' || byte == '_') {
      name += byte;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  name.erase(0, name.find_first_not_of(".-"));
  name.erase(name.find_last_not_of(".-") + 1);
  return name.empty() ? "unnamed-skill" : name.substr(0, longest_installed_name);
}

std::string shown_path(const Source& source, std::string_view path) {
  return path_in(source.label(), path);
}

}  // namespace hone::install
