#include "improve/workflow.hpp"

#include "install/fingerprints.hpp"
#include "skill/agents.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/replace.hpp"

namespace hone::improve {
namespace {

// It travels with the copy, so a later hone, or one on another machine, can tell an old version from an
// edited one.
constexpr std::string_view receipt_name = ".hone-setup.json";
constexpr int receipt_version = 1;

Tree workflow_files() {
  const std::string folder = formatted("templates/{}/", workflow_name);
  Tree files;
  for (const auto& [path, content] : embedded_files()) {
    if (path.starts_with(folder))
      files.push_back({std::string(path.substr(folder.size())), std::string(content)});
  }
  return files;
}

// A checkout that changed line endings or permissions has edited nothing.
std::string digest_of(Tree files) {
  std::erase_if(files, [](const TreeFile& file) { return file.path == receipt_name; });
  for (TreeFile& file : files) file = {file.path, replace_all(file.content, "\r\n", "\n")};
  return install::digest_of(install::fingerprints_of(files));
}

// The digest of the copy in this folder. Throws unless it is an unedited one.
std::string unedited_digest(const Path& folder) {
  const auto in_the_way = [&](std::string_view why) {
    return Error(ErrorCode::in_the_way, formatted("{} {}, so it is left as it is", display(folder), why),
                 "move it away, or delete it yourself");
  };
  if (link_status_of(folder).type != FileType::folder) throw in_the_way("is a link or a file");
  const install::Installed installed = install::read_installed(folder);
  std::string digest = digest_of(installed.tree);
  const auto receipt = std::ranges::find(installed.tree, receipt_name, &TreeFile::path);
  const bool has_receipt = receipt != installed.tree.end();
  const bool is_known = digest == digest_of(workflow_files()) ||
                        (has_receipt && digest == text_at(parse_json(receipt->content), "digest"));
  if (is_known && installed.others.empty()) return digest;
  throw in_the_way(has_receipt ? "has been edited" : "was not installed by hone");
}

}  // namespace

Path workflow_folder(const Path& project, std::string_view host) {
  const Path skills = project / agent_named(host).project_folder;
  if (is_within(real_path(skills), project)) return real_path(skills) / workflow_name;
  throw Error(ErrorCode::in_the_way, formatted("{} is a link that leads out of the project", display(skills)),
              "give --project the folder that it leads to, or remove the link");
}

SetupChange install_workflow(const Path& folder) {
  Tree files = workflow_files();
  const std::string digest = digest_of(files);
  const bool is_there = is_taken(folder);
  if (is_there && unedited_digest(folder) == digest) return SetupChange::unchanged;
  files.push_back(
      {std::string(receipt_name), json_text({{"version", receipt_version}, {"digest", digest}}, 2) + "\n"});
  std::ranges::sort(files, {}, &TreeFile::path);
  overwrite_with_tree(folder, files);
  return is_there ? SetupChange::updated : SetupChange::installed;
}

SetupChange remove_workflow(const Path& folder) {
  if (!is_taken(folder)) return SetupChange::absent;
  unedited_digest(folder);
  remove_output(folder, Foreign::overwrite);
  return SetupChange::removed;
}

}  // namespace hone::improve
