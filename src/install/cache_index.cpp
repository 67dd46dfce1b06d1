#include "install/cache_index.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

namespace hone::install {
namespace {

constexpr std::string_view setup[] = {
    // A file torn by a power cut is rebuilt like any other damage, so nothing need wait for the disk.
    "PRAGMA synchronous = OFF",
    "CREATE TABLE IF NOT EXISTS sources (address, ref, revision, place, fetched_at, "
    "PRIMARY KEY (address, ref, revision))",
    "CREATE TABLE IF NOT EXISTS skills (address, revision, folder, name, "
    "PRIMARY KEY (address, revision, folder)) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS content (digest, path, kind, bytes, PRIMARY KEY (digest, path))",
};

std::string_view kind_of(const ArchiveMember& member) {
  if (member.is_link) return "link";
  return member.file.executable ? "executable" : "file";
}

}  // namespace

void CacheIndex::attempt(const std::function<void(Database&)>& work) {
  for (int attempts = 0; attempts < 2; ++attempts) {
    try {
      if (!database_) {
        database_.emplace(file_);
        for (const std::string_view statement : setup) database_->run(statement);
      }
      return work(*database_);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::missing_tool) throw;
      database_.reset();
      std::error_code ignored;
      std::filesystem::remove_all(file_, ignored);
    }
  }
}

void CacheIndex::write(const std::function<void(Database&)>& work) {
  attempt([&](Database& database) {
    database.run("BEGIN IMMEDIATE");
    work(database);
    database.run("COMMIT");
  });
}

std::vector<Database::Row> CacheIndex::query(std::string_view statement,
                                             std::initializer_list<std::string_view> values) {
  std::vector<Database::Row> rows;
  if (is_taken(file_)) attempt([&](Database& database) { rows = database.run(statement, values); });
  return rows;
}

void CacheIndex::note_source(const CachedSource& source) {
  write([&](Database& database) {
    database.run("REPLACE INTO sources VALUES (?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                 {source.address, source.ref, source.revision, source.place});
  });
}

void CacheIndex::note_skills(std::string_view address, std::string_view revision,
                             std::span<const CachedSkill> skills) {
  write([&](Database& database) {
    for (const CachedSkill& skill : skills) {
      database.run("INSERT OR IGNORE INTO skills VALUES (?, ?, ?, ?)",
                   {address, revision, skill.folder, skill.name});
    }
  });
}

std::string CacheIndex::last_revision(std::string_view address, std::string_view ref) {
  const auto rows =
      query("SELECT revision FROM sources WHERE address = ? AND ref = ? ORDER BY rowid DESC LIMIT 1",
            {address, ref});
  return rows.empty() ? "" : rows[0][0];
}

std::vector<CachedSource> CacheIndex::sources() {
  std::vector<CachedSource> sources;
  for (const auto& row :
       query("SELECT address, ref, revision, place, fetched_at FROM sources ORDER BY address, rowid", {})) {
    CachedSource source{
        .address = row[0], .ref = row[1], .revision = row[2], .place = row[3], .fetched_at = row[4]};
    for (const auto& skill :
         query("SELECT name, folder FROM skills WHERE address = ? AND revision = ? ORDER BY name",
               {source.address, source.revision})) {
      source.skills.push_back({.name = skill[0], .folder = skill[1]});
    }
    sources.push_back(std::move(source));
  }
  return sources;
}

void CacheIndex::store(std::string_view digest, const Archive& content) {
  write([&](Database& database) {
    database.run("DELETE FROM content WHERE digest = ?", {digest});
    for (const ArchiveMember& member : content) {
      database.run("REPLACE INTO content VALUES (?, ?, ?, CAST(? AS BLOB))",
                   {digest, member.file.path, kind_of(member), member.file.content});
    }
  });
}

Archive CacheIndex::content(std::string_view digest) {
  Archive content;
  for (auto& row : query("SELECT path, kind, bytes FROM content WHERE digest = ? ORDER BY rowid", {digest})) {
    content.push_back(
        {.file = {.path = row[0], .content = std::move(row[2]), .executable = row[1] == "executable"},
         .is_link = row[1] == "link"});
  }
  return content;
}

}  // namespace hone::install
