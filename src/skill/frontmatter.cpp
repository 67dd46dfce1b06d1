#include "skill/frontmatter.hpp"

#include "support/regex.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

// Each repair parses the YAML again.
constexpr size_t most_repairs = 16;

size_t indentation(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

struct KeyLine {
  size_t depth = 0;
  Range key;
  Range value;
};

// A line of the form `key: value`, perhaps as an item of a list.
std::optional<KeyLine> read_key_line(std::string_view yaml, Range line) {
  static const Regex pattern(R"(\A( *+(?:- ++)?)([A-Za-z_][\w.-]*+):[ \t]++(?=\S))");
  const auto match = pattern.find(line.in(yaml));
  if (!match) return std::nullopt;
  const Range key = match->groups[1];
  return KeyLine{.depth = key.begin,
                 .key = {.begin = line.begin + key.begin, .end = line.begin + key.end},
                 .value = range_of(trim(line.in(yaml).substr(match->range.end)), yaml)};
}

// The key whose value holds `offset`: that of its line, or of the line above that it continues.
std::optional<KeyLine> owner_of(std::string_view yaml, size_t offset) {
  Range line = line_around(yaml, offset);
  if (auto own = read_key_line(yaml, line); own && offset >= own->value.begin) return own;
  const size_t depth = indentation(line.in(yaml));
  while (line.begin > 0) {
    line = line_around(yaml, line.begin - 1);
    if (!trim(line.in(yaml)).empty() && indentation(line.in(yaml)) < depth) return read_key_line(yaml, line);
  }
  return std::nullopt;
}

// Takes in the lines that continue a value, folded as YAML folds them. Fails at one that looks like a key
// indented by mistake, since joining that to the value would change the meaning.
std::optional<UnquotedValue> whole_value(std::string_view yaml, const KeyLine& owner) {
  UnquotedValue value{.key = std::string(owner.key.in(yaml)),
                      .range = owner.value,
                      .text = std::string(owner.value.in(yaml))};
  size_t blank_lines = 0;
  for (size_t at = next_line(yaml, owner.value.end); at < yaml.size(); at = next_line(yaml, at)) {
    const Range line = line_around(yaml, at);
    const std::string_view text = trim(line.in(yaml));
    if (text.empty()) {
      ++blank_lines;
      continue;
    }
    if (indentation(line.in(yaml)) <= owner.depth) break;
    if (is_lower(text[0]) && (read_key_line(yaml, line) || (text.ends_with(':') && !contains(text, " ")))) {
      return std::nullopt;
    }
    value.text += blank_lines == 0 ? " " : std::string(std::exchange(blank_lines, 0), '\n');
    value.text += text;
    value.range.end = range_of(text, yaml).end;
  }
  // A `#` with a space on each side starts a real comment; one that touches a word, as in #42, is text.
  const std::string_view written = value.range.in(yaml);
  if (const size_t comment = written.find(" # ");
      comment != std::string_view::npos && !contains(written, "\n")) {
    value.text = trim(written.substr(0, comment));
    value.range.end = value.range.begin + value.text.size();
  }
  return value;
}

std::optional<UnquotedValue> unquoted_value_at(std::string_view yaml, size_t offset) {
  const auto owner = owner_of(yaml, offset);
  if (!owner || std::string_view("|>#").find(yaml[owner->value.begin]) != std::string_view::npos) return {};
  auto value = whole_value(yaml, *owner);
  if (!value) return std::nullopt;
  // Only a text can be mended with quotes; a broken list or map of these keys is meant as one.
  const char first = value->text.front();
  if ((first == '[' || first == '{') &&
      !is_one_of(value->key, {"description", "argument-hint", "when_to_use"})) {
    return std::nullopt;
  }
  if (first != '"' && first != '\'') return value;

  // Quotes inside quotes. With an escape among them, or no second quote, the intent is not plain.
  const std::string& text = value->text;
  const size_t second = text.find(first, 1);
  if (second == std::string::npos || second + 1 == text.size() || contains(text, "\\") ||
      contains(text, "''"))
    return std::nullopt;
  // In "Say "hi" back" and 'it's here' the outer pair wraps the text; in "this" or "that" it is a part of it.
  const bool second_closes = text[second - 1] != ' ' && !is_alphanumeric(text[second + 1]);
  if (second_closes) return value;
  if (text.back() != first) return std::nullopt;
  value->text = text.substr(1, text.size() - 2);
  return value;
}

void restore_text(YamlNode& node, const UnquotedValue& value) {
  if (node.is_string() && node.range.begin == value.range.begin) node.text = value.text;
  for (YamlNode& item : node.items) restore_text(item, value);
  for (YamlEntry& entry : node.entries) restore_text(entry.value, value);
}

// Masks each value that lacks quotes with letters, so that every offset stays true, and puts its text back
// after.
void parse_fields(Frontmatter& frontmatter, std::string_view source, Range range) {
  YamlDocument document = parse_yaml(range.in(source), range.begin);
  std::string masked(document.problem ? range.in(source) : "");
  while (document.problem && frontmatter.unquoted.size() < most_repairs) {
    auto value = unquoted_value_at(masked, document.problem->construct_offset - range.begin);
    if (!value) break;
    const size_t begin = range.begin + value->range.begin;
    if (!frontmatter.unquoted.empty() && frontmatter.unquoted.back().range.begin == begin) {
      frontmatter.unquoted.pop_back();  // Masking it did not help, so it was not the cause.
      break;
    }
    for (char& byte : std::span(masked).subspan(value->range.begin, value->range.size())) {
      if (static_cast<unsigned char>(byte) > ' ') byte = 'x';
    }
    value->range = {.begin = begin, .end = range.begin + value->range.end};
    frontmatter.unquoted.push_back(std::move(*value));
    document = parse_yaml(masked, range.begin);
  }

  for (const UnquotedValue& value : frontmatter.unquoted) restore_text(document.root, value);
  frontmatter.state = document.problem ? Frontmatter::State::invalid : Frontmatter::State::parsed;
  frontmatter.root = std::move(document.root);
  frontmatter.problem = std::move(document.problem);
}

}  // namespace

Frontmatter parse_frontmatter(std::string_view source) {
  const size_t start = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  Frontmatter frontmatter{.body_begin = start};
  const size_t first = std::min(source.find_first_not_of(" \t\r\n", start), source.size());
  const Range opening = {.begin = first, .end = std::max(first, line_around(source, first).end)};
  if (trim(opening.in(source)) != "---") return frontmatter;

  frontmatter.opening = opening;
  const size_t last = source.find("\n---", opening.end);
  if (last == std::string_view::npos) {
    frontmatter.state = Frontmatter::State::unclosed;
    return frontmatter;
  }
  frontmatter.closing = line_around(source, last + 1);
  frontmatter.body_begin = next_line(source, last + 1);
  parse_fields(frontmatter, source, {.begin = next_line(source, opening.end), .end = last + 1});
  return frontmatter;
}

}  // namespace hone
