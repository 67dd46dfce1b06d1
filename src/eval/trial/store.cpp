#include "eval/trial/store.hpp"

#include <cerrno>

#include "eval/trial/trial_json.hpp"
#include "sandbox/open_folder.hpp"
#include "support/archive.hpp"
#include "support/base64.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

constexpr const char* trial_name = "trial.json";
constexpr const char* contents_name = "workspace.json";

Json changes_json(const Evidence& evidence) {
  Json list = Json::array();
  for (const FileChange& change : evidence.changes) {
    if (is_in_git_folder(change.path)) continue;
    list.push_back({{"kind", change_names[static_cast<size_t>(change.kind)]},
                    {"path", change.path},
                    {"size", change.size},
                    {"patch", change.patch}});
  }
  return list;
}

// In one file, so that no SKILL.md or .git that an agent made lies in a report.
std::string contents_text(const Evidence& evidence) {
  Json list = Json::array();
  for (const FileChange& change : evidence.changes) {
    Json& entry = list.emplace_back(Json{{"kind", change_names[static_cast<size_t>(change.kind)]},
                                         {"path", change.path},
                                         {"size", change.size},
                                         {"executable", change.executable},
                                         {"link", change.is_link}});
    if (change.content) entry["base64"] = base64_encode(*change.content);
  }
  return wire_text({{"format", report_format}, {"changes", std::move(list)}});
}

std::vector<FileChange> parse_changes(const nlohmann::json& document) {
  std::vector<FileChange> changes;
  for (const nlohmann::json& entry : items_at(document, "changes")) {
    const auto* kind = std::ranges::find(change_names, text_at(entry, "kind"));
    if (kind == std::end(change_names) || !is_contained_path(text_at(entry, "path"))) continue;
    changes.push_back(
        {.kind = static_cast<FileChange::Kind>(kind - change_names),
         .path = text_at(entry, "path"),
         .size = count_at(entry, "size"),
         .patch = text_at(entry, "patch"),
         .content = entry.contains("base64") ? base64_decode(text_at(entry, "base64")) : std::nullopt,
         .executable = is_true_at(entry, "executable"),
         .is_link = is_true_at(entry, "link")});
  }
  return changes;
}

// Null if there is none. A report may be a stranger's, so the folder that it names must stay below the home.
nlohmann::json read_saved(const Path& home, const std::string& folder, const char* name) {
  const Path file = home / folder / name;
  if (!is_contained_path(folder) || link_status_of(file).type != FileType::file) return {};
  nlohmann::json document = parse_json(read_file(file));
  if (!document.is_object())
    throw Error(ErrorCode::invalid_input, formatted("{} is damaged", display(file)), "delete its folder");
  check_format(document, file);
  return document;
}

Tree result_files(const Trial& trial, const Json& row) {
  Tree files = {{"grading.json", indented_text({{"expectations", expectations_json(trial)},
                                                {"summary", summary_json(trial)}})},
                {"outputs/response.md", trial.response}};
  if (trial.judges.empty()) return files;
  files.push_back(
      {"evaluation.json",
       indented_text({{"version", 1},
                      {"gates", value_at(row, "gates")},
                      {"judge_results", row["judge_results"]},
                      {"aggregation", {{"strategy", "all_required"}, {"status", row["status"]}}}})});
  return files;
}

// An engine chooses their names, and one that no file can have must not end the run.
void save_outputs(const Path& home, const std::string& folder, const Tree& outputs) {
  std::string left_out;
  for (const TreeFile& file : outputs) {
    try {
      sandbox::put_below(home, folder, {file});
    } catch (const Error& error) {
      left_out += formatted("{}\n", error.what());
    }
  }
  if (!left_out.empty()) sandbox::put_below(home, folder, {{"left-out.txt", left_out}});
}

}  // namespace

std::string indented_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string with_long_list(const Json& object, std::string_view key, size_t size,
                           const std::function<std::string(size_t)>& item) {
  std::string text = indented_text(object);
  text.resize(text.rfind("\n}"));
  text += formatted(",\n  \"{}\": [", key);
  for (size_t index = 0; index < size; ++index)
    text.append(index == 0 ? "\n    " : ",\n    ").append(item(index));
  return std::move(text.append("\n  ]\n}\n"));
}

void save_file(const Path& path, std::string_view content) {
  const Path part = formatted("{}.{}.part", path.native(), getpid());
  try {
    create_file(part, content);
    if (rename(part.c_str(), path.c_str()) != 0) throw io_error("write", path.native(), errno);
  } catch (const Error&) {
    unlink(part.c_str());
    throw;
  }
}

void save_trial(const Path& home, const Trial& trial, const Evidence& evidence, const Tree& outputs) {
  if (is_taken(home / trial.folder)) remove_tree(home / trial.folder);
  Json row = trial_json(trial);
  Json transcript = agent::transcript_json(evidence.transcript);
  Tree files = result_files(trial, row);
  if (!evidence.errors.empty()) files.push_back({"outputs/agent/run/stderr.txt", evidence.errors});
  if (!evidence.changes.empty()) files.push_back({contents_name, contents_text(evidence)});
  sandbox::put_below(home, trial.folder, files);
  save_outputs(home, trial.folder + "/outputs", outputs);
  save_file(home / trial.folder / trial_name, wire_text({{"format", report_format},
                                                         {"result", std::move(row)},
                                                         {"transcript", std::move(transcript)},
                                                         {"changes", changes_json(evidence)},
                                                         {"changes_are_whole", evidence.are_changes_whole},
                                                         {"stderr", evidence.errors}}));
}

Tree load_outputs(const Path& home, const Trial& trial) {
  Tree outputs;
  for (sandbox::File& file : sandbox::get_tree_below(home, trial.folder + "/outputs", {}).files) {
    if (file.type == FileType::file && file.content)
      outputs.push_back({std::move(file.path), std::move(*file.content)});
  }
  return outputs;
}

void copy_trial(const Path& from_home, const Trial& original, const Path& home, const Trial& copy) {
  save_trial(home, copy,
             load_whole_evidence(from_home, original).value_or(Evidence{.are_changes_whole = false}),
             load_outputs(from_home, original));
}

std::optional<Trial> load_trial(const Path& home, const std::string& folder) {
  const nlohmann::json document = read_saved(home, folder, trial_name);
  if (document.is_null()) return std::nullopt;
  Trial trial = parse_trial(value_at(document, "result"));
  trial.folder = folder;
  return trial;
}

std::optional<Evidence> load_evidence(const Path& home, const Trial& trial) {
  const nlohmann::json document = read_saved(home, trial.folder, trial_name);
  // An iteration that was copied or renamed may lie where another's trials were.
  if (document.is_null() || text_at(value_at(value_at(document, "result"), "hone"), "id") != trial.id)
    return std::nullopt;
  return Evidence{.transcript = agent::parse_transcript(value_at(document, "transcript")),
                  .changes = parse_changes(document),
                  .are_changes_whole = is_true_at(document, "changes_are_whole"),
                  .errors = text_at(document, "stderr")};
}

std::optional<Evidence> load_whole_evidence(const Path& home, const Trial& trial) {
  std::optional<Evidence> evidence = load_evidence(home, trial);
  if (!evidence) return evidence;
  std::vector<FileChange> whole = parse_changes(read_saved(home, trial.folder, contents_name));
  if (whole.size() < evidence->changes.size()) {
    evidence->are_changes_whole = false;
    return evidence;
  }
  for (FileChange& shown : evidence->changes) {
    const auto same = std::ranges::lower_bound(whole, shown.path, {}, &FileChange::path);
    if (same != whole.end()) same->patch = std::move(shown.patch);
  }
  evidence->changes = std::move(whole);
  return evidence;
}

void check_format(const nlohmann::json& document, const Path& file) {
  if (count_at(document, "format") <= report_format) return;
  throw Error(ErrorCode::invalid_input, formatted("{} was written by a newer hone", display(file)),
              "update hone");
}

}  // namespace hone::eval
