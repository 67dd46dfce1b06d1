#include "bundle/esbuild_service.hpp"

#include <nlohmann/json.hpp>

#include "bundle/esbuild_packet.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "version.hpp"

namespace hone::esbuild {
namespace {

using nlohmann::json;

Launch service_launch() {
  const Path program = program_path().parent_path() / "esbuild";
  if (!is_file(program)) {
    throw Error(ErrorCode::missing_tool, formatted("{} is missing", program.native()),
                "this copy of hone is incomplete: install it with `make install`");
  }
  // A run is short, and by default Go would spend a third of it collecting garbage.
  return {.arguments = {program, formatted("--service={}", esbuild_version)},
          .environment = {"GOGC=2500", "GOMEMLIMIT=1GiB"},
          .streams = Streams::converse};
}

json plugins_for(const Request& request) {
  if (request.aliases.empty()) return json::array();
  std::vector<std::string> names;
  for (const auto& [name, target] : request.aliases) names.push_back(formatted(R"(\Q{}\E)", name));
  const json callback = {{"id", 0}, {"filter", formatted("^(?:{})$", join(names, "|"))}, {"namespace", ""}};
  return json::array({{{"name", "hone"},
                       {"onStart", false},
                       {"onEnd", false},
                       {"onResolve", json::array({callback})},
                       {"onLoad", json::array()}}});
}

json build_command(const Request& request, uint32_t key) {
  json entries = json::array();
  for (const auto& [output, source] : request.entries) entries.push_back(json::array({output, source}));
  return {{"command", "build"},
          {"key", key},
          {"entries", std::move(entries)},
          {"flags", request.flags},
          {"write", false},
          {"stdinContents", nullptr},
          {"stdinResolveDir", nullptr},
          {"absWorkingDir", request.folder.native()},
          {"nodePaths", json::array()},
          {"context", false},
          {"plugins", plugins_for(request)}};
}

json answer(const json& question, const Request& request) {
  if (question.at("command") == "on-resolve")
    return {{"id", 0}, {"path", request.aliases.at(question.at("path"))}};
  return {{"errors", json::array()}, {"warnings", json::array()}};
}

std::vector<Message> read_messages(const json& list) {
  std::vector<Message> messages;
  for (const json& item : list) {
    Message& message = messages.emplace_back(Message{.text = item.at("text")});
    if (!item.at("notes").empty()) message.note = item.at("notes").back().at("text");
    const json& location = item.at("location");
    if (location.is_null()) continue;
    message.file = location.at("file");
    message.line = location.at("line");
    message.column = location.at("column");
    message.length = location.at("length");
    message.line_text = location.at("lineText");
  }
  return messages;
}

Response read_response(json& value) {
  if (value.contains("error"))
    throw Error(ErrorCode::internal, "esbuild: " + value["error"].get<std::string>());
  Response response{.errors = read_messages(value.at("errors")),
                    .warnings = read_messages(value.at("warnings"))};
  for (json& file : value["outputFiles"]) {
    response.outputs.emplace(base_name(file.at("path").get_ref<std::string&>()),
                             std::move(file.at("contents").get_ref<std::string&>()));
  }
  if (value.contains("metafile")) response.metafile = std::move(value["metafile"].get_ref<std::string&>());
  return response;
}

Error stopped() {
  return {ErrorCode::internal, "esbuild stopped unexpectedly",
          "run the command again; it may have run out of memory"};
}

}  // namespace

Service::Service() : process_(service_launch()) {}

Response Service::build(const Request& request) {
  const uint32_t id = next_id_++;
  send(id, false, build_command(request, id));
  // Its first packet is its version.
  if (!std::exchange(has_greeted_, true)) receive();
  while (true) {
    const std::string packet = receive();
    std::string_view bytes = packet;
    const uint32_t header = take_number(bytes);
    json value = take_value(bytes);
    if ((header & 1U) != 0) return read_response(value);
    send(header >> 1U, true, answer(value, request));
  }
}

void Service::send(uint32_t id, bool is_response, const json& value) {
  std::string body;
  append_number(body, (id << 1U) | (is_response ? 1U : 0U));
  append_value(body, value);
  std::string packet;
  append_number(packet, body.size());
  if (!process_.send(packet + body)) throw stopped();
}

std::string Service::receive() {
  const auto fill = [&](size_t size) {
    while (received_.size() < size) {
      if (!process_.receive(received_)) throw stopped();
    }
  };
  fill(4);
  std::string_view header = received_;
  const size_t length = take_number(header);
  fill(4 + length);
  std::string packet = received_.substr(4, length);
  received_.erase(0, 4 + length);
  return packet;
}

}  // namespace hone::esbuild
