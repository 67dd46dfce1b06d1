#include "author/scaffold.hpp"

#include "author/typecheck.hpp"
#include "skill/name.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/replace.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

constexpr std::string_view template_names[] = {"script", "actions", "plain"};
constexpr std::string_view placeholder_description =
    "Say what this skill does. Use when the user asks for that. Not for requests that only sound alike.";
constexpr std::string_view starter_name = "starter";
constexpr std::string_view starter_description =
    "Greets a person by name. Use when the user asks to check that skills work. Not for writing real "
    "messages.";

struct Values {
  std::string_view name;
  std::string_view description;
};

std::string yaml_text(std::string_view text) {
  const YamlDocument plain = parse_yaml(text);
  return !plain.problem && plain.root.is_string() && plain.root.text == text ? std::string(text)
                                                                             : yaml_quoted(text);
}

// A file named dot-x becomes .x, so that the template's own .gitignore does not act on hone's repository.
void add_template(Tree& tree, std::string_view name, const std::string& below, const Values& values) {
  const std::string prefix = formatted("templates/{}/", name);
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(prefix)) continue;
    std::string content = replace_all(file.content, "name: {{name}}", "name: " + yaml_text(values.name));
    content = replace_all(content, "{{name}}", values.name);
    content = file.path.ends_with(".ts")
                  ? replace_all(content, R"("{{description}}")", json_quoted(values.description))
                  : replace_all(content, "{{description}}", yaml_text(values.description));
    tree.push_back({.path = below + replace_all(file.path.substr(prefix.size()), "dot-", "."),
                    .content = std::move(content)});
  }
  std::ranges::sort(tree, {}, &TreeFile::path);
}

void refuse_bad_name(const std::string& name) {
  const auto problem = name_problem(name);
  if (!problem) return;
  const std::string slug = slug_of(name);
  throw Error(ErrorCode::usage, formatted("the name `{}` {}", name, *problem),
              slug.empty() ? "use only a-z, 0-9 and hyphens" : formatted("try `{}`", slug));
}

void refuse_unless_fresh(const Path& folder) {
  if (!is_taken(folder)) return;
  if (const auto workspace = open_workspace(folder)) {
    throw Error(ErrorCode::in_the_way, formatted("{} is a workspace already", display(folder)),
                workspace->is_skill_kits
                    ? "hone works in it as it is; `hone init --adopt` points its scripts at hone"
                    : "add a skill with `hone new NAME`");
  }
  for (const FolderEntry& entry : list_folder(folder)) {
    const std::string name = lower_case(entry.name);
    if (name.starts_with('.') || name.starts_with("readme") || name.starts_with("licen")) continue;
    throw Error(ErrorCode::in_the_way, formatted("{} is not empty: it has {}", display(folder), entry.name),
                "name a new folder, as in `hone init my-skills`; to use this one as it is, add a hone.yaml");
  }
}

}  // namespace

Scaffold create_workspace(const Path& folder, const std::string& name) {
  if (!name.empty()) refuse_bad_name(name);
  refuse_unless_fresh(folder);
  const std::string slug = name.empty() ? slug_of(folder.filename().native()) : name;
  Tree tree = {
      {.path = std::string(sdk_types_name), .content = std::string(embedded_file("sdk/hone-env.d.ts"))}};
  add_template(tree, "workspace", "", {.name = slug.empty() ? "skills" : std::string_view(slug)});
  for (const char* part : {"script", "suite"})
    add_template(tree, part, formatted("skills/{}/", starter_name),
                 {.name = starter_name, .description = starter_description});

  Scaffold scaffold{.folder = folder};
  for (const TreeFile& file : tree) {
    const Path path = folder / file.path;
    if (is_taken(path)) {
      scaffold.kept.push_back(file.path);
      continue;
    }
    create_folders(path.parent_path());
    create_file(path, file.content);
    scaffold.written.push_back(file.path);
  }
  return scaffold;
}

std::span<const std::string_view> skill_templates() {
  return template_names;
}

Scaffold create_skill(const std::string& name, std::string_view template_name,
                      const std::string& description) {
  refuse_bad_name(name);
  if (first_invalid_byte(description) || character_count(description) > longest_description) {
    throw Error(ErrorCode::usage,
                formatted("a description is at most {} characters of UTF-8", longest_description));
  }
  const auto workspace = find_workspace(current_folder());
  Scaffold scaffold{.folder = (workspace ? workspace->skills_folder : current_folder()) / name};
  if (is_taken(scaffold.folder)) {
    throw Error(ErrorCode::in_the_way, formatted("{} exists already", display(scaffold.folder)),
                "choose another name");
  }

  Tree tree;
  const Values values{.name = name,
                      .description = trim(description).empty() ? placeholder_description : trim(description)};
  add_template(tree, template_name, "", values);
  add_template(tree, "suite", "", values);
  if (workspace && workspace->is_skill_kits && template_name == "script") {
    // There, the editor has the SDK's types from the skill-kits package, and each skill is a package itself.
    for (TreeFile& file : tree)
      file.content = replace_all(file.content, "from \"hone/", "from \"skill-kits/");
    add_template(tree, "skill-kits-package", "", values);
  }
  replace_tree(scaffold.folder, tree, Foreign::back_up);
  if (workspace) refresh_sdk_types(workspace->root);
  for (const TreeFile& file : tree) scaffold.written.push_back(file.path);
  return scaffold;
}

}  // namespace hone
