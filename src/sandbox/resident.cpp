#include "sandbox/resident.hpp"

#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "sandbox/output.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/platform.hpp"

namespace hone::sandbox {
namespace {

// Both ways, a message is its kind, the size of its content, and that content.
enum class Kind : char { argument, variable, folder, input_and_go, started, output, errors, exit_code };

struct Message {
  Kind kind;
  std::string content;
};

constexpr size_t header_size = 1 + sizeof(uint32_t);

std::string encoded(Kind kind, std::string_view content) {
  const auto size = static_cast<uint32_t>(content.size());
  std::string bytes(1, static_cast<char>(kind));
  return bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(content);
}

std::optional<Message> take_message(std::string& buffer) {
  uint32_t size = 0;
  if (buffer.size() >= header_size) std::memcpy(&size, &buffer[1], sizeof size);
  if (buffer.size() < header_size + size) return std::nullopt;
  Message message{static_cast<Kind>(buffer[0]), buffer.substr(header_size, size)};
  buffer.erase(0, header_size + size);
  return message;
}

std::string request_for(const Command& command) {
  std::string request = encoded(Kind::folder, command.folder);
  for (const std::string& argument : command.arguments) request += encoded(Kind::argument, argument);
  for (const auto& [name, value] : command.variables)
    request += encoded(Kind::variable, formatted("{}={}", name, value));
  return request + encoded(Kind::input_and_go, command.input);
}

bool reply(Kind kind, std::string_view content) {
  return write_all(STDOUT_FILENO, encoded(kind, content));
}

int carry_out(const Launch& launch, const std::string& folder) try {
  if (chdir(folder.c_str()) != 0) throw io_error("enter", folder, errno);
  // The program is looked for on this process's own PATH.
  for (const std::string& entry : launch.environment) {
    if (entry.starts_with("PATH=")) setenv("PATH", &entry[entry.find('=') + 1], 1);
  }
  return Process(launch)
      .follow(no_deadline(),
              [](std::string_view bytes, bool is_error) {
                return reply(is_error ? Kind::errors : Kind::output, bytes);
              })
      .exit_code;
} catch (const Error& error) {
  reply(Kind::errors, formatted("{}\n", error.what()));
  return 127;
}

// The first process may signal all the others at once, and inherits every orphan.
void end_all_others() {
  kill(-1, SIGKILL);
  while (wait(nullptr) > 0) {
  }
}

Launch conversing(Launch launch) {
  launch.streams = Streams::converse;
  launch.errors_file = "/dev/null";
  return launch;
}

}  // namespace

Resident::Resident(Launch launch) : process_(conversing(std::move(launch))) {}

std::optional<Result> Resident::run(const Command& command) {
  constexpr int killed = 128 + SIGKILL;
  constexpr size_t largest_message = size_t{1} << 20U;
  OutputCollector collector(command);
  is_usable_ = false;
  bool has_started = false;
  process_.send(request_for(command), command.deadline);
  for (std::string buffer; buffer.size() < largest_message && process_.receive(buffer, command.deadline);) {
    while (const std::optional<Message> message = take_message(buffer)) {
      has_started = true;
      is_usable_ = message->kind == Kind::exit_code && message->content.size() == 1;
      if (is_usable_) return collector.result(static_cast<unsigned char>(message->content[0]), false);
      if (message->kind != Kind::started && !collector.add(message->content, message->kind == Kind::errors))
        return collector.result(killed, false);
    }
  }
  if (!has_started && !has_passed(command.deadline)) return std::nullopt;
  return collector.result(killed, has_passed(command.deadline));
}

void serve_commands() {
  if (getpid() != 1) throw Error(ErrorCode::usage, "this command is for hone's own use");
  // Signals that it does not catch never reach the first process, so no command can end it.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_DFL);
  platform::forbid_inspection();
  const Launch blank{.streams = Streams::separate, .inherits_environment = false};
  Launch launch = blank;
  std::string buffer;
  std::string folder;
  std::array<char, 65536> chunk;
  for (ssize_t count = 0; (count = read(STDIN_FILENO, chunk.data(), chunk.size())) > 0;) {
    buffer.append(chunk.data(), static_cast<size_t>(count));
    while (std::optional<Message> message = take_message(buffer)) {
      std::string& content = message->content;
      if (message->kind == Kind::folder) folder = content;
      if (message->kind == Kind::argument) launch.arguments.push_back(content);
      if (message->kind == Kind::variable) launch.environment.push_back(content);
      if (message->kind != Kind::input_and_go) continue;
      launch.input = std::move(content);
      reply(Kind::started, "");
      const int exit_code = carry_out(std::exchange(launch, blank), folder);
      end_all_others();
      reply(Kind::exit_code, std::string(1, static_cast<char>(exit_code)));
    }
  }
}

}  // namespace hone::sandbox
