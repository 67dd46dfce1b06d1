#include "install/use.hpp"

#include "skill/agents.hpp"
#include "skill/location.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/replace.hpp"

namespace hone::install {

Path unpack_skill(std::string_view name, const Tree& tree) {
  const Path folder = unpacked_folder() / computed_hash(tree).substr(0, 16) / folder_name_of(name);
  replace_tree(folder, tree, Foreign::back_up);
  return folder;
}

std::string prepare_prompt(std::string_view name, const Tree& tree) {
  std::string prompt =
      formatted("Follow this skill when you answer the user's next request.\n\n<SKILL.md>\n{}\n</SKILL.md>\n",
                std::ranges::find(tree, skill_file_name, &TreeFile::path)->content);
  if (tree.size() == 1) return prompt;
  return prompt + formatted("\nRelative paths in the skill start from this folder:\n{}\n",
                            unpack_skill(name, tree).native());
}

Path agent_program(std::string_view agent) {
  const std::string& id = agent_named(agent).id;
  if (!is_one_of(id, {"claude-code", "codex", "sarvam-code"})) {
    throw Error(
        ErrorCode::usage, formatted("hone cannot start {}", id),
        "choose claude-code, codex or sarvam-code, or leave out --agent and pass the prompt on yourself");
  }
  const std::string name = id == "claude-code" ? "claude" : id;
  if (auto program = find_program(name)) return *program;
  throw Error(ErrorCode::missing_tool, formatted("`{}` is not on PATH", name),
              "install it, or leave out --agent");
}

}  // namespace hone::install
