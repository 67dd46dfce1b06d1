#pragma once

#include <functional>

#include "eval/trial/trial.hpp"
#include "support/paths.hpp"
#include "support/tree.hpp"

// A trial on disk. `home` is the folder of the iterations, from which Trial::folder starts.
namespace hone::eval {

inline constexpr int report_format = 1;

// Writes trial.json last, and in one step, so a trial is either there whole or not at all. `outputs` go below
// outputs/. What an earlier attempt left in its folder is removed.
void save_trial(const Path& home, const Trial& trial, const Evidence& evidence, const Tree& outputs);
// Copies a saved trial to the folder that `copy` names, with `copy` as its result.
void copy_trial(const Path& from_home, const Trial& original, const Path& home, const Trial& copy);

// Nothing if it was not saved. These throw an Error for a damaged file, and for a newer format.
std::optional<Trial> load_trial(const Path& home, const std::string& folder);
// Without the content of changed files.
std::optional<Evidence> load_evidence(const Path& home, const Trial& trial);
// With it, and with the changes in .git.
std::optional<Evidence> load_whole_evidence(const Path& home, const Trial& trial);

Tree load_outputs(const Path& home, const Trial& trial);

// In one step, so that a reader never finds half of it.
void save_file(const Path& path, std::string_view content);
std::string indented_text(const Json& value);
// `object` with one more member, a list with an item on each line, so that it is never in memory as one tree.
std::string with_long_list(const Json& object, std::string_view key, size_t size,
                           const std::function<std::string(size_t)>& item);

// Throws if a file is of a newer format than this hone reads.
void check_format(const nlohmann::json& document, const Path& file);

}  // namespace hone::eval
