#include "install/lock.hpp"

#include <nlohmann/json.hpp>

#include "install/source.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"

namespace hone::install {
namespace {

using Document = nlohmann::json;

constexpr int record_version = 1;
constexpr int deepest_value = 32;
constexpr std::string_view mend_hint =
    "mend it by hand, or restore it from version control; nothing was changed";

struct Field {
  std::string_view key;
  std::string LockEntry::* member;
};

// In the order that `skills` writes them.
constexpr Field project_fields[] = {
    {"source", &LockEntry::source},
    {"sourceUrl", &LockEntry::source_url},
    {"ref", &LockEntry::ref},
    {"sourceType", &LockEntry::source_type},
    {"skillPath", &LockEntry::skill_path},
    {"computedHash", &LockEntry::hash},
    {"wellKnownDigest", &LockEntry::well_known_digest},
};
constexpr Field global_fields[] = {
    {"source", &LockEntry::source},
    {"sourceType", &LockEntry::source_type},
    {"sourceUrl", &LockEntry::source_url},
    {"ref", &LockEntry::ref},
    {"skillPath", &LockEntry::skill_path},
    {"skillFolderHash", &LockEntry::hash},
    {"sourceBaseUrl", &LockEntry::source_base_url},
    {"wellKnownDigest", &LockEntry::well_known_digest},
    {"installedAt", &LockEntry::installed_at},
    {"updatedAt", &LockEntry::updated_at},
};

struct Format {
  int version;
  std::span<const Field> fields;
};

Format format_of(const Scope& scope) {
  return scope.is_global() ? Format{3, global_fields} : Format{1, project_fields};
}

bool is_shallow(const Document& value, int depth_left = deepest_value) {
  if (!value.is_structured()) return true;
  return depth_left > 0 &&
         std::ranges::all_of(value, [&](const Document& item) { return is_shallow(item, depth_left - 1); });
}

class Reader {
 public:
  explicit Reader(const Scope& scope) : path_(scope.lock_file()), format_(format_of(scope)) {}

  Lock read() const {
    const Document document = parse();
    require(document.is_object() && is_shallow(document), "it is not a lock of skills");
    check_version(document, format_.version, "it");
    require(document.contains("skills") && document["skills"].is_object(), "it has no `skills` object");
    Lock lock;
    for (const auto& [key, value] : document.items()) {
      if (key != "version" && key != "skills") lock.other_fields[key] = value.dump();
    }
    for (const auto& [name, entry] : document["skills"].items())
      lock.skills.emplace_hint(lock.skills.end(), name,
                               read_entry(entry, "the entry `" + shortened(name) + "`"));
    return lock;
  }

 private:
  Document parse() const {
    try {
      return read_json_file(path_);
    } catch (const Error& error) {
      if (!error.diagnostic()) throw;
      // Without the excerpt, as `skills` may have left a token in an address.
      throw Error(ErrorCode::invalid_input, error.what(),
                  formatted("look for a merge conflict; {}", mend_hint));
    }
  }

  LockEntry read_entry(const Document& object, const std::string& subject) const {
    require(object.is_object(), subject, " is not an object");
    LockEntry entry;
    for (const auto& [key, value] : object.items()) {
      const auto field = std::ranges::find(format_.fields, key, &Field::key);
      if (key == "hone") {
        entry.record = read_record(value, subject);
      } else if (field != format_.fields.end() && value.is_string()) {
        entry.*field->member = value.get<std::string>();
      } else {
        require(field == format_.fields.end() || value.is_null(), subject,
                " has a value that should be text");
        if (field == format_.fields.end()) entry.other_fields[key] = value.dump();
      }
    }
    require(!entry.source.empty(), subject, " has no source");
    return entry;
  }

  Record read_record(const Document& object, const std::string& subject) const {
    check_version(object, record_version, subject);
    Record record{.revision = text_at(object, object.contains("commit") ? "commit" : "digest"),
                  .folder = text_at(object, "folder"),
                  .layout = {.agents = texts_at(object, "agents"),
                             .copy = object.contains("copy") && object["copy"] == true}};
    require(!object.contains("commit") || is_object_id(record.revision), subject, " has no valid commit");
    require(!record.layout.agents.empty(), subject, " has no agents");
    require(object.contains("files") && object["files"].is_object(), subject, " has no files");
    for (const auto& [path, fingerprint] : object["files"].items()) {
      require(fingerprint.is_string(), subject, " has a file with no hash");
      record.files.emplace_hint(record.files.end(), path, fingerprint.get<std::string>());
    }
    return record;
  }

  void check_version(const Document& object, int known, std::string_view subject) const {
    require(object.contains("version") && object["version"].is_number_integer(), subject, " has no version");
    const auto version = object["version"].get<int64_t>();
    if (version == known) return;
    throw Error(ErrorCode::invalid_input,
                formatted("cannot use {}: {} is of version {}, and hone knows version {}", display(path_),
                          subject, version, known),
                version > known ? "use a newer hone" : "move the file aside, and add its skills again");
  }

  void require(bool condition, std::string_view subject, std::string_view fault = "") const {
    if (condition) return;
    throw Error(ErrorCode::invalid_input, formatted("cannot use {}: {}{}", display(path_), subject, fault),
                std::string(mend_hint));
  }

  Path path_;
  Format format_;
};

// Unlike operator[], this does not search the keys so far.
void append(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

void append_all(Json& object, const OtherFields& fields) {
  for (const auto& [key, text] : fields) append(object, key, Json::parse(text));
}

Json as_json(const Record& record) {
  Json object = {{"version", record_version}};
  if (!record.revision.empty())
    append(object, is_object_id(record.revision) ? "commit" : "digest", record.revision);
  if (!record.folder.empty()) append(object, "folder", record.folder);
  append(object, "agents", record.layout.agents);
  if (record.layout.copy) append(object, "copy", true);
  Json files = Json::object();
  for (const auto& [path, fingerprint] : record.files) append(files, path, fingerprint);
  append(object, "files", std::move(files));
  return object;
}

Json as_json(const LockEntry& entry, std::span<const Field> fields) {
  Json object = Json::object();
  for (const auto& [key, member] : fields) {
    if (!(entry.*member).empty() || member == &LockEntry::hash) append(object, key, entry.*member);
  }
  append_all(object, entry.other_fields);
  if (entry.record) append(object, "hone", as_json(*entry.record));
  return object;
}

}  // namespace

Lock read_lock(const Scope& scope) {
  return is_taken(scope.lock_file()) ? Reader(scope).read() : Lock{};
}

void write_lock(const Scope& scope, const Lock& lock) {
  const Format format = format_of(scope);
  Json skills = Json::object();
  // Growing would copy every entry so far, since the keys are const.
  skills.get_ref<Json::object_t&>().reserve(lock.skills.size());
  for (const auto& [name, entry] : lock.skills) append(skills, name, as_json(entry, format.fields));
  Json document = {{"version", format.version}};
  append(document, "skills", std::move(skills));
  append_all(document, lock.other_fields);
  rewrite_file(scope.lock_file(), document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace hone::install
