#include "eval/trial/fixture.hpp"

#include "eval/suite/places.hpp"
#include "skill/skill_files.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr size_t deepest_folder = 64;

class FixtureReader {
 public:
  explicit FixtureReader(Places places) : places_(std::move(places)) {}

  void add(const Path& source, const std::string& path, size_t depth) {
    const bool is_link = link_status_of(source).type == FileType::link;
    const Path real = is_link ? real_path(source) : source;
    if (!places_.may_read(real))
      throw refusal(source,
                    is_link ? "is a link that leaves the skill and its repository, or leads to credentials"
                            : "lies outside the skill, and may hold credentials");
    if (depth > deepest_folder)
      throw refusal(source, "is nested too deeply, or is a link to a folder above it");
    if (++entries_ > most_skill_files)
      throw refusal(source, "takes the fixture over " + counted(most_skill_files, "file"));
    const FileStatus status = status_of(real);
    if (status.type != FileType::folder) {
      bytes_ += status.size;
      if (bytes_ > largest_fixture)
        throw refusal(source, "takes the fixture over " + size_text(largest_fixture));
      return fixture.files.push_back({path, read_file(real), status.executable});
    }
    const std::vector<FolderEntry> entries = list_folder(real);
    if (entries.empty() && !path.empty()) fixture.empty_folders.push_back(path);
    for (const FolderEntry& entry : entries) add(real / entry.name, path_in(path, entry.name), depth + 1);
  }

  Fixture fixture;

 private:
  static Error refusal(const Path& source, const std::string& cause) {
    return {ErrorCode::invalid_input, formatted("{} {}", display(source), cause),
            "keep in a fixture only what the case needs"};
  }

  Places places_;
  size_t entries_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace

Fixture read_fixture(const Case& subject, const Suite& suite) {
  if (subject.fixture.empty() && subject.inputs.empty()) return {};
  // A holdout from the user's own folder of them has its files beside it.
  const bool is_kept_apart = subject.is_holdout && std::ranges::count(suite.own_files, subject.file) == 0;
  FixtureReader reader(is_kept_apart ? Places(subject.file.parent_path()) : Places(suite.root, suite.limit));
  if (!subject.fixture.empty()) reader.add(subject.fixture, "", 0);
  for (const auto& [path, source] : subject.inputs) reader.add(source, path, 0);
  return std::move(reader.fixture);
}

}  // namespace hone::eval
