#include "action/command_line.hpp"

#include "script/context.hpp"
#include "support/error.hpp"
#include "support/unicode.hpp"

namespace hone::action {

CommandLine read_command_line(const Manifest& manifest, std::span<const std::string> words,
                              std::string_view invocation) {
  script::Context context;
  const script::Value list = context.parse_json("[]");
  for (size_t index = 0; index < words.size(); ++index) {
    if (first_invalid_byte(words[index])) throw Error(ErrorCode::usage, "an argument is not valid UTF-8");
    list.set(std::to_string(index).c_str(), context.string(words[index]));
  }
  const script::Value answer = context.load_library("command").get("read").call(
      {context.parse_json(manifest.json), list, context.string(invocation)});

  const auto field = [&](const char* name) { return answer.get(name).bytes(); };
  if (answer.get("help").is_string()) return CommandHelp{.text = field("help")};
  if (answer.get("action").is_string())
    return CommandCall{.call = {.action = field("action"), .params = field("params")},
                       .warning = field("warning")};
  return Failure{.kind = FailureKind::bad_params,
                 .code = field("code"),
                 .message = field("message"),
                 .details = field("details")};
}

}  // namespace hone::action
