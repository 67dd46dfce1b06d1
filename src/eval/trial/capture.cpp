#include "eval/trial/capture.hpp"

#include "eval/grade/patterns.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::eval {
namespace {

size_t value_group(const Regex& regex) {
  const std::map<size_t, std::string> names = regex.group_names();
  std::vector<size_t> unnamed;
  for (size_t group = 0; group < regex.group_count(); ++group) {
    if (!names.contains(group)) unnamed.push_back(group);
    if (names.contains(group) && names.at(group) == "value") return group;
  }
  if (unnamed.size() == 1) return unnamed[0];
  throw Error(ErrorCode::invalid_input, "it is not clear which part of the pattern to take",
              "give it one group, or name one (?P<value>...)");
}

Json::json_pointer pointer_of(const std::string& path) {
  static const Regex step(R"re(\G(?|\.([^.\[\]]+)|\['([^']*)'\]|\["([^"]*)"\]|\[(\d+)\]))re");
  Json::json_pointer pointer;
  for (size_t offset = 1; offset < path.size() || !path.starts_with('$');) {
    const std::optional<Match> match = path.starts_with('$') ? step.find(path, offset) : std::nullopt;
    if (!match)
      throw Error(ErrorCode::invalid_input, "this is no JSONPath that hone reads",
                  "use $, .key, ['key'] and [0]");
    pointer /= std::string(match->groups[0].in(path));
    offset = match->range.end;
  }
  return pointer;
}

Json found_at(const Json& document, const Json::json_pointer& pointer) try {
  return document.at(pointer);
} catch (const Json::exception&) {
  return {};
}

// A reply often has words around its JSON.
Json first_json_in(const std::string& reply) {
  constexpr size_t most_tries = 200;
  static const Regex bracketed(R"re((?s)[\[{](?:[^\[\]{}"]++|"(?:[^"\\]++|\\.)*+"|(?R))*+[\]}])re");
  Json value = parse_ordered_json(reply);
  for (size_t from = 0, tries = 0; value.is_null() && tries < most_tries; ++tries) {
    const std::optional<Match> match = bracketed.find(reply, from);
    if (!match) break;
    value = parse_ordered_json(match->range.in(reply));
    from = match->range.begin + 1;
  }
  return value;
}

}  // namespace

void check_capture(const Capture& capture) {
  if (capture.pattern.empty()) {
    pointer_of(capture.json_path);
  } else {
    value_group(go_pattern(capture.pattern));
  }
}

std::string captured_value(const Capture& capture, const std::string& reply) {
  std::string value;
  if (capture.pattern.empty()) {
    const Json found = found_at(first_json_in(reply), pointer_of(capture.json_path));
    if (!found.is_null()) value = found.is_string() ? found.get<std::string>() : wire_text(found);
  } else {
    const Regex regex = go_pattern(capture.pattern);
    if (const std::optional<Match> match = regex.find(reply))
      value = match->groups[value_group(regex)].in(reply);
  }
  if (!value.empty()) return value;
  throw Error(ErrorCode::invalid_input,
              formatted("the capture `{}` found nothing in the reply", capture.variable));
}

std::string with_captures(const std::string& text, const sandbox::Variables& values) {
  static const Regex slot(R"(\{\{(\w+)\}\})");
  std::vector<Edit> edits;
  for (const Match& match : slot.find_all(text)) {
    const auto found = values.find(std::string(match.groups[0].in(text)));
    if (found == values.end())
      throw Error(ErrorCode::invalid_input,
                  formatted("no earlier turn has captured {}", match.range.in(text)));
    edits.push_back({match.range, found->second});
  }
  return apply_edits(text, edits);
}

}  // namespace hone::eval
