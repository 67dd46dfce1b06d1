#include "author/typecheck.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "skill/skill_files.hpp"
#include "support/embedded.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/process.hpp"
#include "support/regex.hpp"
#include "support/replace.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

std::optional<Path> nearest(Path folder, std::string_view name) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_file(folder / name)) return folder / name;
  }
  return std::nullopt;
}

// A tsconfig that adds the SDK's types to the user's. It must lie beside theirs for @types to be found.
class ExtendedConfig {
 public:
  ExtendedConfig(const Path& base, const std::vector<std::string>& files)
      : path_(base.parent_path() / formatted(".tsconfig.hone-{}.tmp", getpid())) {
    remove_tree(path_);
    create_file(path_, json_text({{"extends", base.native()}, {"files", files}}));
  }
  ExtendedConfig(const ExtendedConfig&) = delete;
  ExtendedConfig& operator=(const ExtendedConfig&) = delete;
  ~ExtendedConfig() { unlink(path_.c_str()); }

  const Path& path() const { return path_; }

 private:
  Path path_;
};

Span span_at(const std::string& path, size_t line, size_t column) {
  const std::string source = is_file(path) ? read_file(path) : "";
  size_t offset = 0;
  for (size_t passed = 1; passed < line; ++passed) offset = next_line(source, offset);
  for (size_t passed = 1; passed < column && offset < source.size(); ++passed) next_character(source, offset);
  SpanFinder finder(source);
  return safe_span(finder, source, {.begin = offset, .end = offset + 1});
}

std::vector<Diagnostic> read_errors(const std::string& output, const Path& config) {
  static const Regex error_line(R"(^(?:(.+)\((\d{1,9}),(\d{1,9})\): )?error (TS\d+: .*)((?:\n +.*)*+))");
  std::vector<Diagnostic> errors;
  for (const Match& match : error_line.find_all(output)) {
    const auto group = [&](size_t index) { return std::string(match.groups[index].in(output)); };
    Diagnostic error{.rule = "typecheck",
                     .path = config,
                     .message = mask_secrets(trim(group(3))),
                     .hint = mask_secrets(join(split(group(4), " \r\n"), " "))};
    if (!group(0).empty() && !group(0).ends_with(".tmp")) {
      error.path = real_path(config.parent_path() / group(0));
      error.span = span_at(error.path, std::stoul(group(1)), std::stoul(group(2)));
    }
    errors.push_back(std::move(error));
  }
  return errors;
}

std::vector<Diagnostic> run_compiler(const Path& config, const std::vector<const SkillLocation*>& skills) {
  const Path folder = config.parent_path();
  const auto compiler = nearest(skills[0]->folder, "node_modules/.bin/tsc");
  if (!compiler) {
    throw Error(ErrorCode::missing_tool, formatted("TypeScript is not installed for {}", display(config)),
                "run `pnpm install` in the workspace, or build without --typecheck");
  }
  const TemporaryFolder scratch;
  const Path root = boundary_of(*skills[0]);
  refresh_sdk_types(root);
  const Path types = (is_file(root / sdk_types_name) ? root : scratch.path()) / sdk_types_name;
  if (!is_file(types)) create_file(types, embedded_file("sdk/hone-env.d.ts"));
  std::vector<std::string> files = {types};
  for (const SkillLocation* skill : skills)
    files.push_back(skill->action_source.empty() ? path_in(skill->folder, entry_source)
                                                 : skill->action_source);

  const ExtendedConfig extended(config, files);
  const Outcome outcome =
      Process({.arguments = {*compiler, "--project", extended.path(), "--noEmit", "--pretty", "false"},
               .folder = folder})
          .wait();
  std::vector<Diagnostic> errors = read_errors(outcome.output, config);
  if (outcome.exit_code != 0 && errors.empty()) {
    throw Error(ErrorCode::missing_tool,
                formatted("{} failed: {}", display(*compiler), shortened(trim(outcome.output), 300)),
                "check that Node is on PATH, and run `pnpm install` again");
  }
  return errors;
}

bool concerns(const Diagnostic& error, const SkillLocation& skill) {
  const auto owner = nearest(Path(error.path).parent_path(), skill_file_name);
  return !owner || real_path(owner->parent_path()) == real_path(skill.folder);
}

}  // namespace

std::vector<std::vector<Diagnostic>> typecheck(std::span<const SkillLocation> skills) {
  std::map<Path, std::vector<const SkillLocation*>> projects;
  for (const SkillLocation& skill : skills) {
    const auto config = nearest(skill.folder, "tsconfig.json");
    if (!config) {
      throw Error(ErrorCode::not_found,
                  formatted("there is no tsconfig.json for {}", display_path(skill.folder)),
                  "add one, or build without --typecheck");
    }
    projects[*config].push_back(&skill);
  }
  std::vector<std::vector<Diagnostic>> errors(skills.size());
  for (const auto& [config, members] : projects) {
    for (const Diagnostic& error : run_compiler(config, members)) {
      for (const SkillLocation* skill : members) {
        if (concerns(error, *skill)) errors[static_cast<size_t>(skill - skills.data())].push_back(error);
      }
    }
  }
  return errors;
}

void refresh_sdk_types(const Path& root) {
  const Path path = root / sdk_types_name;
  const std::string_view current = embedded_file("sdk/hone-env.d.ts");
  if (link_status_of(path).type != FileType::file) return;
  // The first line says that hone writes this file. Without it, the file is the user's.
  const std::string present = read_file(path);
  if (present != current && present.starts_with(current.substr(0, current.find('\n'))))
    rewrite_file(path, current);
}

}  // namespace hone
