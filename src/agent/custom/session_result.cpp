#include "agent/custom/session_result.hpp"

#include "support/archive.hpp"
#include "support/base64.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

constexpr size_t most_artifacts = 1000;
constexpr size_t most_artifact_bytes = size_t{256} << 20U;

void replay(Event event, Recorder& recorder) {
  switch (event.kind) {
    case Event::Kind::user:
      return;
    case Event::Kind::assistant:
      return recorder.say(std::move(event.text));
    case Event::Kind::tool_call:
      return recorder.call(std::move(event.call_id), std::move(event.name), std::move(event.arguments));
    case Event::Kind::tool_result:
      return recorder.return_from(std::move(event.call_id), event.text, event.is_error);
    case Event::Kind::activation:
      return recorder.activate(event.name);
    case Event::Kind::error:
      return recorder.remark(std::move(event.text));
  }
}

std::optional<std::string> workspace_file(const std::string& path, const Exchange& exchange) {
  const Path whole = (Path(exchange.sandbox.workspace()) / path).lexically_normal();
  if (!is_within(whole, exchange.sandbox.workspace())) return std::nullopt;
  return exchange.sandbox.get(whole, largest_custom_reply).value_or(sandbox::File()).content;
}

std::optional<std::string> content_of(const nlohmann::json& file, const Exchange& exchange,
                                      const Transport& transport) {
  if (file.contains("content")) return text_at(file, "content");
  if (file.contains("content_base64"))
    return base64_decode(join(split(text_at(file, "content_base64"), " \r\n"), ""));
  if (file.contains("url")) return transport.fetch(exchange, text_at(file, "url"));
  return workspace_file(text_at(file, "path"), exchange);
}

// The artifacts as one list of files.
nlohmann::json::array_t files_in(const nlohmann::json& artifacts) {
  nlohmann::json::array_t files = items_at(artifacts, "files");
  for (const std::string& path : texts_at(artifacts, "generated_files")) files.push_back({{"path", path}});
  for (const auto& [field, name] : {std::pair{"workspace_diff", "workspace.diff"}, {"logs", "logs.txt"}}) {
    if (const std::string text = text_at(artifacts, field); !text.empty())
      files.push_back({{"name", name}, {"content", text}});
  }
  return files;
}

void collect_artifacts(const nlohmann::json& artifacts, const Exchange& exchange,
                       const Transport& transport) {
  Tree& kept = exchange.recorder.answer.artifacts;
  size_t bytes = 0;
  for (const nlohmann::json& file : files_in(artifacts)) {
    if (kept.size() == most_artifacts || bytes > most_artifact_bytes)
      return exchange.recorder.remark(
          "the rest of the artifacts are left out: there are too many, or they are too large");
    std::string name = text_at(file, file.contains("name") ? "name" : "path");
    if (name.starts_with(exchange.sandbox.workspace() + "/"))
      name.erase(0, exchange.sandbox.workspace().size() + 1);
    name = Path(name).lexically_normal();
    std::optional<std::string> content =
        is_contained_path(name) ? content_of(file, exchange, transport) : std::nullopt;
    if (!content) {
      exchange.recorder.remark(formatted(
          "the artifact `{}` is left out: it cannot be read, or is out of bounds", shortened(name)));
    } else if (std::ranges::find(kept, name, &TreeFile::path) == kept.end()) {
      bytes += content->size();
      kept.push_back({std::move(name), std::move(*content)});
    }
  }
  std::ranges::sort(kept, {}, &TreeFile::path);
}

}  // namespace

std::string read_session_result(std::string_view reply, const Exchange& exchange,
                                const Transport& transport) {
  Recorder& recorder = exchange.recorder;
  Answer& answer = recorder.answer;
  const nlohmann::json result = parse_json(reply);
  if (!value_at(result, "exit_code").is_number_integer()) {
    // If it crashed, that is the cause to report.
    if (answer.exit_code == 0) {
      recorder.end(Ending::failed,
                   formatted("gave no JSON object with an `exit_code`, but: {}", shortened(trim(reply))),
                   "print nothing else on stdout, or set `response_format: text`");
    }
    return "";
  }
  if (answer.exit_code == 0) answer.exit_code = result["exit_code"];
  answer.errors += text_at(result, "stderr");
  answer.model = text_at(result, "model");
  if (result.contains("input_tokens") || result.contains("output_tokens")) {
    answer.usage = {.input = count_at(result, "input_tokens"),
                    .cached = count_at(result, "cached_tokens"),
                    .output = count_at(result, "output_tokens")};
  }
  if (value_at(result, "cost_usd").is_number()) answer.cost = number_at(result, "cost_usd");
  for (Event& event : parse_transcript(value_at(result, "transcript"))) replay(std::move(event), recorder);
  if (answer.message.empty()) recorder.say(text_at(result, "final_message"));
  collect_artifacts(value_at(result, "artifacts"), exchange, transport);
  return text_at(result, "session_id");
}

}  // namespace hone::agent
