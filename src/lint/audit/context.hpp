#pragma once

#include <string_view>

// What the words around a place in a text say about it.
namespace hone::lint {

// In code: whether it is in a comment, a docstring, or a string that nothing on its line runs.
bool is_inert_code(std::string_view code, size_t offset);

// In prose: whether its sentence, or the heading of its list or table, forbids it or calls it dangerous.
bool is_warned_against(std::string_view text, size_t offset);

// Whether the line or two before it do so, as a comment or a caption above a sample does.
bool follows_warning(std::string_view text, size_t offset);

// Claude Code runs !`command` as it loads a skill, whatever the words around it say.
bool is_run_on_loading(std::string_view text, size_t offset);

}  // namespace hone::lint
