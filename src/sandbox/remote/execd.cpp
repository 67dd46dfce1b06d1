#include "sandbox/remote/execd.hpp"

#include <csignal>

#include "sandbox/output.hpp"
#include "sandbox/remote/shell_sandbox.hpp"
#include "support/event_stream.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/multipart.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

using std::chrono::milliseconds;

constexpr uint64_t largest_download = uint64_t{4} << 20U;
constexpr size_t longest_event = size_t{1} << 20U;
constexpr milliseconds shortest_pause{5};
constexpr milliseconds longest_pause{250};
constexpr std::chrono::minutes upload_time{5};

std::string path_query(const std::string& path) {
  return "path=" + percent_encode(path);
}

}  // namespace

ExecdJob::ExecdJob(OpenSandboxApi& execd, const std::string& stem, std::string_view input)
    : execd_(execd), streams_{{{stem + ".out"}, {stem + ".err"}}} {
  upload(stem + ".in", input);
  id_ = start(stem + ".in");
}

// The empty files of the output are made now, so that polling cannot come before them.
void ExecdJob::upload(const std::string& input_path, std::string_view input) {
  const auto metadata_of = [](const std::string& path) { return wire_text({{"path", path}, {"mode", 600}}); };
  const std::string metadata[] = {metadata_of(input_path), metadata_of(streams_[0].path),
                                  metadata_of(streams_[1].path)};
  std::vector<FormPart> parts;
  for (const std::string& entry : metadata) {
    parts.push_back({"metadata", "metadata", entry, "application/json"});
    parts.push_back({"file", "file", std::exchange(input, {})});
  }
  HttpRequest request = execd_.request("POST", "/files/upload");
  request.timeout = std::max<milliseconds>(request.timeout, upload_time);
  set_form(request, parts);
  execd_.send(request);
}

std::string ExecdJob::start(const std::string& input_path) {
  Words launch = script("launch");
  std::ranges::transform(launch, launch.begin(), shell_quoted);
  // The input may hold secrets, so it is removed as soon as it is open. execd kills the group of a command
  // that has ended, so a server that a set-up step starts needs another.
  const std::string command = formatted("exec <{0} >{1} 2>{2}; rm -f {0}; setsid {3}; exit $?", input_path,
                                        streams_[0].path, streams_[1].path, join(launch, " "));
  HttpRequest request = execd_.post_request("/command", {{"command", command}, {"background", true}});

  // Though they are called server-sent events, they are bare lines of JSON.
  std::string id;
  bool has_started = false;
  LineReader events(longest_event, [&](std::string_view line) {
    const nlohmann::json event = parse_json(line.starts_with("data:") ? line.substr(5) : line);
    if (text_at(event, "type") == "init") id = text_at(event, "text");
    if (text_at(event, "type") == "execution_complete") has_started = true;
  });
  // execd lingers for a second after the last event.
  request.on_body = [&](const HttpResponse& /*head*/, std::string_view bytes) {
    events.feed(bytes);
    return !has_started;
  };
  execd_.send(request);
  if (id.empty() || !has_started)
    throw Error(ErrorCode::unreachable, "OpenSandbox did not start the command", "the image needs sh");
  return id;
}

// A range that starts at the end of a file brings the whole file, so the size must be known first.
std::string ExecdJob::download(Stream& stream, uint64_t size) {
  const uint64_t end = std::min(size, stream.offset + largest_download);
  HttpRequest request = execd_.request("GET", "/files/download", path_query(stream.path));
  request.headers.push_back({"Range", formatted("bytes={}-{}", std::exchange(stream.offset, end), end - 1)});
  return execd_.send(request);
}

bool ExecdJob::read(const OutputListener& listener) {
  // The status comes before the sizes, so that those of a command that has ended are final.
  const nlohmann::json status = execd_.ask(execd_.request("GET", "/command/status/" + percent_encode(id_)));
  const nlohmann::json files = execd_.ask(execd_.request(
      "GET", "/files/info", path_query(streams_[0].path) + "&" + path_query(streams_[1].path)));
  bool has_news = false;
  for (Stream& stream : streams_) {
    for (const uint64_t size = count_at(value_at(files, stream.path), "size"); stream.offset < size;) {
      has_news = true;
      if (!listener(download(stream, size), &stream == &streams_[1])) return true;
    }
  }
  if (const nlohmann::json& code = value_at(status, "exit_code"); code.is_number_integer())
    exit_code_ = code.get<int>();
  return has_news;
}

Result run_in_execd(OpenSandboxApi& execd, const std::string& stem, const std::string& line,
                    const Command& command) {
  ExecdJob job(execd, stem, line + "\n" + command.input);
  OutputCollector collector(command);
  bool is_wanted = true;
  const auto collect = [&](std::string_view bytes, bool is_error) {
    return is_wanted = collector.add(bytes, is_error);
  };
  for (milliseconds pause = shortest_pause; is_wanted && !job.exit_code() && !has_passed(command.deadline);) {
    sleep_until(std::min(deadline_in(pause), command.deadline));
    pause = job.read(collect) ? shortest_pause : std::min(pause * 2, longest_pause);
  }
  return collector.result(job.exit_code().value_or(128 + SIGKILL), is_wanted && !job.exit_code());
}

}  // namespace hone::sandbox
