#include "support/dotenv.hpp"

#include "support/regex.hpp"

namespace hone {

std::map<std::string, std::string> parse_dotenv(std::string_view text) {
  static const Regex entry(R"re(^[ \t]*+(?:export[ \t]++)?([\w.-]++)[ \t]*+=[ \t]*+)re"
                           R"re((?|(")((?:[^"\\]|\\.)*+)"|(')([^']*+)'|(`)([^`]*+)`|()([^#\r\n]*+)))re");
  std::map<std::string, std::string> variables;
  for (const Match& match : entry.find_all(text)) {
    const std::string_view quote = match.groups[1].in(text);
    std::string value = replace_all(match.groups[2].in(text), "\r\n", "\n");
    if (quote == "\"") value = replace_all(replace_all(value, "\\n", "\n"), "\\r", "\r");
    variables[std::string(match.groups[0].in(text))] = quote.empty() ? trim(value) : value;
  }
  return variables;
}

}  // namespace hone
