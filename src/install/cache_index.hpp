#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/archive.hpp"
#include "support/database.hpp"

namespace hone::install {

struct CachedSkill {
  std::string name;
  std::string folder;  // In its source.
};

struct CachedSource {
  std::string address;
  std::string ref;
  std::string revision;
  std::string place;  // A bare repository, or for a download the index itself.
  std::string fetched_at;
  std::vector<CachedSkill> skills;
};

// What was fetched and when, and the content of downloads, in one SQLite file. A damaged file is made anew,
// so trouble here only ever causes a miss.
class CacheIndex {
 public:
  explicit CacheIndex(Path file) : file_(std::move(file)) {}

  const Path& file() const { return file_; }

  void note_source(const CachedSource& source);
  void note_skills(std::string_view address, std::string_view revision, std::span<const CachedSkill> skills);
  // Empty if it was never fetched.
  std::string last_revision(std::string_view address, std::string_view ref);
  std::vector<CachedSource> sources();

  void store(std::string_view digest, const Archive& content);
  // Empty if there is none. The caller checks it against the digest.
  Archive content(std::string_view digest);

 private:
  void write(const std::function<void(Database&)>& work);
  std::vector<Database::Row> query(std::string_view statement,
                                   std::initializer_list<std::string_view> values);
  void attempt(const std::function<void(Database&)>& work);

  Path file_;
  std::optional<Database> database_;
};

}  // namespace hone::install
