#include "eval/grade/briefing.hpp"

#include "eval/run/home.hpp"
#include "sandbox/output.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/template.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

using agent::Event;

constexpr size_t longest_tool_result = 2000;
constexpr size_t largest_attachment = size_t{16} << 20U;

std::string bounded(std::string_view text, size_t limit) {
  sandbox::BoundedText kept(limit);
  kept.append(text);
  return kept.text();
}

// As JSON, a line for each event, so that nothing the agent says can pass for another event.
std::string transcript_text(const agent::Transcript& transcript, size_t most_turns) {
  const size_t last_turn = transcript.empty() ? 0 : transcript.back().turn;
  std::string text;
  for (Event event : transcript) {
    if (most_turns > 0 && event.turn + most_turns <= last_turn) continue;
    if (event.kind == Event::Kind::tool_result) event.text = bounded(event.text, longest_tool_result);
    text += wire_text(agent::transcript_json({&event, 1})[0]) + "\n";
  }
  return text;
}

std::string diff_text(const Evidence& evidence, size_t most_lines) {
  std::string text;
  for (const FileChange& change : evidence.changes) text += change.patch;
  size_t end = 0;
  for (size_t line = 0; line < most_lines && end < text.size(); ++line) end = next_line(text, end);
  return most_lines > 0 && end < text.size() ? text.substr(0, end) + "[The rest is left out.]\n" : text;
}

class Exhibits {
 public:
  explicit Exhibits(size_t most_bytes) : most_bytes_(most_bytes) {}

  void add(const std::string& label, const std::string& file, std::string text, Showing showing) {
    if (showing == Showing::omit) return;
    if (showing == Showing::truncate) text = bounded(text, most_bytes_);
    const bool is_inline =
        showing == Showing::truncate ||
        (showing != Showing::file && text.size() <= most_bytes_ && !first_invalid_byte(text));
    listed.push_back({{"label", label},
                      {"text", is_inline ? trim(text) : ""},
                      {"file", is_inline ? "" : "evidence/" + file}});
    if (!is_inline) files.push_back({"evidence/" + file, std::move(text)});
  }

  // What the diff cannot show, such as a spreadsheet, the judge must be able to open.
  void add_changed_files(const Evidence& evidence, Showing showing) {
    std::string index;
    for (const FileChange& change : evidence.changes) {
      if (is_in_git_folder(change.path)) continue;
      const bool is_handed = change.content && !change.is_link &&
                             (showing == Showing::include ||
                              (showing == Showing::automatic && change.patch.empty() && change.size > 0));
      // Under its own name, an engine could take a CLAUDE.md or a skill for instructions.
      const std::string copy =
          formatted("evidence/files/{}{}", files.size() + 1, extension_of(change.path).substr(0, 20));
      if (is_handed) files.push_back({copy, *change.content});
      index +=
          formatted("{} {}, {}{}\n", change_names[static_cast<size_t>(change.kind)], json_quoted(change.path),
                    size_text(change.size), is_handed ? ", copied to " + json_quoted(copy) : "");
    }
    if (!index.empty())
      add("Files that the agent changed", "files.txt", index,
          showing == Showing::omit ? showing : Showing::automatic);
  }

  nlohmann::json listed = nlohmann::json::array();
  Tree files;

 private:
  size_t most_bytes_;
};

}  // namespace

Briefing brief_judge(const Judge& judge, const Work& work) {
  const JudgeContext& context = judge.context;
  Exhibits exhibits(context.most_bytes);
  exhibits.add("The user's request", "request.txt", work.scrubber.scrubbed(work.trial.prompt),
               Showing::automatic);
  exhibits.add("The agent's final message", "final-message.txt", work.scrubber.scrubbed(work.trial.response),
               context.final_message);
  // With one message and one answer, it would only repeat those.
  if (work.evidence.transcript.size() > 2 || context.transcript != Showing::automatic)
    exhibits.add("The transcript", "transcript.jsonl",
                 transcript_text(work.evidence.transcript, context.most_turns), context.transcript);
  if (std::string diff = diff_text(work.evidence, context.most_diff_lines); !diff.empty())
    exhibits.add("Changes to the workspace", "workspace.diff", std::move(diff), context.workspace_diff);
  exhibits.add_changed_files(work.evidence, context.generated_files);
  for (size_t number = 1; const auto& [label, path] : context.attachments) {
    exhibits.add("From the suite's author: " + label,
                 formatted("attachments/{}-{}", number++, path.filename().native()),
                 read_file(path, largest_attachment), Showing::automatic);
  }
  // The fence is made after the agent has spoken, so nothing that it said can close it.
  return {.prompt = render_template("templates/eval/judge.md", {{"criteria", judge.criteria},
                                                                {"reference", judge.reference},
                                                                {"exhibits", exhibits.listed},
                                                                {"fence", "evidence-" + new_id()}}),
          .files = std::move(exhibits.files)};
}

}  // namespace hone::eval
