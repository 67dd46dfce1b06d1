#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/json_escape.hpp"
#include "support/settings_file.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

// The library's message, less its own position and its echo of the input.
std::string cause_of(std::string_view message) {
  if (contains(message, "empty input")) return "the file is empty";
  if (const size_t dash = message.find(" - "); dash != std::string_view::npos)
    message.remove_prefix(dash + 3);
  return std::string(message.substr(0, message.find("; last read")));
}

}  // namespace

nlohmann::json read_json_file(const Path& path) {
  const std::string source = read_edited_file(path);
  const auto invalid = [&](size_t offset, const std::string& cause) {
    return Error(
        Diagnostic{.path = path,
                   .span = SpanFinder(source).find({.begin = offset, .end = offset + 1}),
                   .message = "invalid JSON: " + cause,
                   .hint = "look for a missing quote, or a comma too many or too few, just before here"});
  };
  try {
    return nlohmann::json::parse(source, nullptr, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    throw invalid(std::max<size_t>(error.byte, 1) - 1, cause_of(error.what()));
  } catch (const nlohmann::json::out_of_range&) {
    throw invalid(0, "a number is too large");
  }
}

std::string text_at(const nlohmann::json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::vector<std::string> texts_at(const nlohmann::json& object, std::string_view key) {
  std::vector<std::string> texts;
  const auto found = object.find(key);
  if (found == object.end() || !found->is_array()) return texts;
  for (const nlohmann::json& item : *found) {
    if (item.is_string()) texts.push_back(item.get<std::string>());
  }
  return texts;
}

std::string json_text(const Json& value, int indent) {
  return escape_hidden_in_json(value.dump(indent, ' ', false, Json::error_handler_t::replace));
}

std::string escape_hidden_in_json(std::string_view text) {
  std::vector<Edit> escapes;
  for (size_t offset = 0; offset < text.size();) {
    const size_t begin = offset;
    if (const char32_t character = next_character(text, offset); character < 0x7F || !is_hidden(character))
      continue;
    const Range range = {.begin = begin, .end = offset};
    const std::string quoted = Json(range.in(text)).dump(-1, ' ', true);
    escapes.push_back({.range = range, .replacement = quoted.substr(1, quoted.size() - 2)});
  }
  return apply_edits(text, escapes);
}

// It is on the path of every call that is served, so ASCII does not go through the library.
std::string json_quoted(std::string_view text) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  std::string quoted = "\"";
  quoted.reserve(text.size() + 2);
  for (const auto* next = text.begin();; ++next) {
    const auto* plain = std::exchange(next, std::find_if_not(next, text.end(), is_plain));
    quoted.append(plain, next);
    if (next == text.end()) return std::move(quoted += '"');
    if (*next != '"' && *next != '\\') return json_text(text);
    quoted.append({'\\', *next});
  }
}

}  // namespace hone
