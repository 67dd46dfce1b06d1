#include "action/skill_cache.hpp"

#include "action/frames.hpp"
#include "skill/skill_files.hpp"
#include "support/format.hpp"

namespace hone::action {
namespace {

// Each lists the members of a struct once, for both writing and reading. Parsing the manifest's JSON again
// would take longer than all else that a start does.
void transfer(auto& archive, Action& action) {
  archive(action.name, action.description, action.effect, action.params, action.returns);
}

void transfer(auto& archive, CredentialField& field) {
  archive(field.key, field.label, field.kind, field.placeholder, field.help, field.is_required,
          field.is_secret);
}

void transfer(auto& archive, LoadedSkill& skill) {
  Manifest& manifest = skill.manifest;
  archive(skill.bytecode, manifest.name, manifest.title, manifest.description, manifest.doc, manifest.emoji,
          manifest.logo, manifest.version, manifest.license, manifest.actions, manifest.credentials,
          manifest.hosts, manifest.uses_browser, manifest.json);
}

struct Writer {
  void operator()(auto&... members) { (write(members), ...); }

  template <class Member>
  void write(Member& member) {
    if constexpr (std::is_same_v<Member, std::string>) {
      append_field(bytes, member);
    } else if constexpr (std::is_scalar_v<Member>) {
      append_field(bytes, std::to_string(static_cast<size_t>(member)));
    } else if constexpr (std::ranges::range<Member>) {
      append_field(bytes, std::to_string(member.size()));
      for (auto& item : member) write(item);
    } else {
      transfer(*this, member);
    }
  }

  std::string bytes;
};

struct Reader {
  void operator()(auto&... members) { (read(members), ...); }

  template <class Member>
  void read(Member& member) {
    if constexpr (std::is_same_v<Member, std::string>) {
      member = fields.next();
    } else if constexpr (std::is_scalar_v<Member>) {
      member = static_cast<Member>(fields.next_number());
    } else if constexpr (std::ranges::range<Member>) {
      member.resize(fields.next_number());
      for (auto& item : member) read(item);
    } else {
      transfer(*this, member);
    }
  }

  Fields fields;
};

// Bytecode, and the layout above, suit only the build of hone that made them.
std::string recipe_for(const SkillLocation& location) {
  const Workspace* workspace = location.workspace();
  return formatted("{}\n{}\n{}\n{}", program_signature(), real_path(location.action_source).native(),
                   boundary_of(location).native(),
                   workspace != nullptr ? workspace->shared_folder.native() : "");
}

}  // namespace

SkillCache::SkillCache(const SkillLocation& location)
    : source_(location.action_source), stamp_("actions\n" + source_, recipe_for(location)) {}

std::optional<Load> SkillCache::find() const {
  std::optional<Stamp::Current> current = stamp_.current();
  if (!current) return std::nullopt;
  auto skill = std::make_shared<LoadedSkill>(LoadedSkill{.source = source_});
  Reader{.fields = Fields(current->product)}(*skill);
  return Load{.skill = std::move(skill), .inputs = std::move(current->sources)};
}

void SkillCache::save(const Load& load, int64_t started) const {
  Writer writer;
  LoadedSkill copy = *load.skill;
  writer(copy);
  stamp_.save(load.inputs, {}, started, writer.bytes);
}

}  // namespace hone::action
