#include "eval/suite/readers.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

using Kind = Judge::Kind;

constexpr size_t largest_script = size_t{16} << 20U;

// A script saved on Windows would not start.
std::string read_script(const Path& file) {
  std::string script = read_file(file, largest_script);
  if (script.starts_with(byte_order_mark)) script.erase(0, byte_order_mark.size());
  if (starts_like_utf16(script)) return read_edited_file(file);
  return line_around(script, 0).end == script.find("\r\n") ? replace_all(script, "\r\n", "\n") : script;
}

Showing showing_of(const Field& field, Showing fallback) {
  const std::string word = field.text();
  if (word == "include") return Showing::include;
  if (word == "truncate") return Showing::truncate;
  if (word == "file_ref" || word == "index") return Showing::file;
  return word == "omit" ? Showing::omit : fallback;
}

JudgeContext read_context(const Field& field, Reading reading) {
  const bool is_minimal = field["profile"].text() == "minimal";
  const Showing usual = is_minimal ? Showing::omit : Showing::automatic;
  JudgeContext context{
      .final_message = showing_of(field["final_message"], is_minimal ? Showing::truncate : usual),
      .transcript = showing_of(field["transcript"], usual),
      .workspace_diff = showing_of(field["workspace_diff"], usual),
      .generated_files = showing_of(field["generated_files"], usual),
      .most_bytes = field["limits"]["max_bytes"].count(JudgeContext().most_bytes),
      .most_turns = field["limits"]["transcript_max_turns"].count(),
      .most_diff_lines = field["limits"]["workspace_diff_max_lines"].count()};
  for (const Field& attachment : field["attachments"].items())
    context.attachments.emplace_back(attachment["label"].text(attachment["path"].text()),
                                     reading.places.file(attachment["path"]));
  return context;
}

// What belongs to another type of judge would go unchecked.
void warn_of_strays(const Field& field, Kind kind) {
  constexpr std::pair<std::string_view, Kind> owners[] = {{"success", Kind::rule_based},
                                                          {"failure", Kind::rule_based},
                                                          {"script_path", Kind::script},
                                                          {"criteria", Kind::agent_judge}};
  for (const auto& [key, owner] : owners) {
    if (owner != kind && !(field[key].items().empty() && field[key].text().empty()))
      field[key].warn(formatted("a judge of this type ignores `{}`", key),
                      "to apply both, list two under `judges`");
  }
}

Judge read_judge(const Field& field, const Judge& inherited, Reading reading) {
  const auto* type = std::ranges::find(judge_kind_names, field["type"].text());
  if (type == std::end(judge_kind_names))
    throw field.error("this judge has no `type`", suggestion("", judge_kind_names));
  Judge judge{.kind = static_cast<Kind>(type - judge_kind_names),
              .timeout = field["timeout_seconds"].seconds(inherited.timeout),
              .model = field["model"].text(inherited.model),
              .threshold = field["pass_threshold"].number(inherited.threshold)};
  warn_of_strays(field, judge.kind);
  if (judge.kind == Kind::rule_based) {
    std::ranges::transform(field["success"].items(), std::back_inserter(judge.success), read_rule);
    std::ranges::transform(field["failure"].items(), std::back_inserter(judge.failure), read_rule);
  } else if (judge.kind == Kind::script) {
    if (!field["script_path"]) throw field.error("a script judge needs `script_path`");
    judge.script_name = field["script_path"].text();
    judge.script = read_script(reading.places.file(field["script_path"]));
  } else {
    judge.criteria = field["criteria"].texts();
    if (judge.criteria.empty()) throw field["criteria"].error("a model judge needs `criteria`");
    judge.reference = field["reference"].text();
    judge.skills = read_skill_choices(field["skills"], reading.places);
    judge.context = read_context(field["context"], reading);
  }
  return judge;
}

std::vector<Judge> read_judge_list(const Field& list, Reading reading) {
  static const Regex good_id(R"(\A[a-z][a-z0-9_-]{0,63}\z)");
  std::vector<Judge> judges;
  for (const Field& field : list.items()) {
    const std::string id = field["id"].text();
    if (!good_id.matches(id))
      throw field["id"].error("each of `judges` needs an `id`",
                              "use a-z, 0-9, - and _, and start with a letter");
    if (std::ranges::count(judges, id, &Judge::id) > 0)
      throw field["id"].error(formatted("two judges have the id `{}`", id));
    judges.emplace_back(read_judge(field, {}, reading)).id = id;
  }
  return judges;
}

}  // namespace

void read_judges(const Field& owner, Reading reading, Case& subject) {
  const Field lone = owner["judge"];
  const bool has_list = !owner["judges"].items().empty();
  if (lone["type"] && has_list) throw lone.error("there is both `judge` and `judges`", "keep one");
  if (has_list) {
    subject.judges = read_judge_list(owner["judges"], reading);
    subject.has_judge_list = true;
  } else if (lone["type"]) {
    const bool inherits = !subject.judges.empty() && !subject.has_judge_list;
    subject.judges = {read_judge(lone, inherits ? subject.judges[0] : Judge(), reading)};
    subject.has_judge_list = false;
  } else if (lone && lone.json() != "{}") {
    lone.warn("this judge has no `type`, so it is ignored", suggestion("", judge_kind_names));
  }
}

std::vector<SkillChoice> read_skill_choices(const Field& skills, const Places& places) {
  std::vector<SkillChoice> choices;
  for (const Field& entry : skills.items()) {
    const std::string target = entry["target"].text();
    choices.push_back({.folder = places.skill(entry["path"]),
                       .target = target.empty() ? "" : path_in(".", workspace_path(entry["target"], target)),
                       .include = entry["include"].texts(),
                       .exclude = entry["exclude"].texts()});
  }
  return choices;
}

}  // namespace hone::eval
