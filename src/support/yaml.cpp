#include "support/yaml.hpp"

#include <yaml.h>

#include <map>
#include <ranges>

#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

using Style = YamlNode::Style;
using Type = YamlNode::Type;

// The core schema of YAML 1.2.
Type plain_type(std::string_view text) {
  if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Type::null;
  if (is_one_of(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) return Type::boolean;
  if (!is_digit(text[0]) && text[0] != '-' && text[0] != '+' && text[0] != '.') return Type::string;
  static const Regex number(
      R"(\A(?:[-+]?(?:\.\d++|\d++(?:\.\d*+)?)(?:[eE][-+]?\d++)?|0o[0-7]++|0x[\da-fA-F]++)"
      R"(|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))\z)");
  return number.matches(text) ? Type::number : Type::string;
}

std::string_view view(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

// Text pasted from a page or typed with a Chinese keyboard may only look like `key: value`, and the parser
// then stumbles somewhere after the cause.
std::optional<YamlProblem> false_colon_before(size_t offset, std::string_view text, size_t base) {
  static const Regex false_colon(R"(^ *+[\w-]++(?:(\xEF\xBC\x9A)|:(\xC2\xA0|\xE3\x80\x80)))");
  const auto match = false_colon.find(text.substr(0, next_line(text, offset - base)));
  if (!match) return std::nullopt;
  const bool is_colon = match->groups[0].size() > 0;
  const size_t place = base + match->groups[is_colon ? 0 : 1].begin;
  return YamlProblem{.offset = place,
                     .construct_offset = place,
                     .message = is_colon ? "this is a full-width colon, not `:`"
                                         : "this is a no-break or wide space, not a plain one"};
}

// Builds nodes from libyaml's events. libyaml's own loader has no limits and loses where aliases stood.
class Reader {
 public:
  Reader(std::string_view text, size_t base) : text_(text), base_(base) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()), text.size());
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  // Throws YamlProblem.
  YamlNode read_document() {
    advance();
    if (advance() == YAML_STREAM_END_EVENT) return {.range = {.begin = base_, .end = base_}};
    advance();
    YamlNode root = read_node(0);
    advance();
    if (advance() != YAML_STREAM_END_EVENT) fail("a second YAML document starts here");
    return root;
  }

 private:
  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    const size_t offset =
        parser_.error == YAML_READER_ERROR ? base_ + parser_.problem_offset : offset_of(parser_.problem_mark);
    const std::string_view context = parser_.context != nullptr ? parser_.context : "";
    const bool enclosed =
        contains(context, "flow") || contains(context, "quoted") || contains(context, "simple key");
    throw YamlProblem{.offset = offset,
                      .construct_offset = enclosed ? offset_of(parser_.context_mark) : offset,
                      .message = parser_.problem != nullptr ? parser_.problem : "out of memory"};
  }

  [[noreturn]] void fail(std::string message) {
    const size_t offset = offset_of(event_.start_mark);
    throw YamlProblem{.offset = offset, .construct_offset = offset, .message = std::move(message)};
  }

  // libyaml counts characters. Marks come nearly in order, so a cursor turns them into bytes in one pass.
  size_t offset_of(const yaml_mark_t& mark) {
    while (character_ > mark.index) {
      --byte_;
      if (byte_ == 0 || !is_continuation_byte(text_[byte_])) --character_;
    }
    while (character_ < mark.index && byte_ < text_.size()) {
      ++byte_;
      if (byte_ == text_.size() || !is_continuation_byte(text_[byte_])) ++character_;
    }
    return base_ + byte_;
  }

  // Text counts too, or a few aliases of one long string would fill the memory.
  void charge(const YamlNode& node, size_t depth) {
    nodes_ += 1 + (node.text.size() / 256);
    if (nodes_ > most_yaml_nodes) {
      fail(formatted("there are over {} values, counting those that aliases repeat",
                     with_separators(most_yaml_nodes)));
    }
    if (depth > most_yaml_depth) fail(formatted("values are nested over {} deep", most_yaml_depth));
  }

  void charge_copy(const YamlNode& node, size_t depth) {
    charge(node, depth);
    for (const YamlNode& item : node.items) charge_copy(item, depth + 1);
    for (const YamlEntry& entry : node.entries) {
      charge_copy(entry.key, depth + 1);
      charge_copy(entry.value, depth + 1);
    }
  }

  YamlNode read_node(size_t depth) {
    YamlNode node{.range = {.begin = offset_of(event_.start_mark), .end = offset_of(event_.end_mark)}};
    if (event_.type == YAML_ALIAS_EVENT) return read_alias(node.range, depth);
    std::string anchor;
    if (event_.type == YAML_SCALAR_EVENT) {
      anchor = view(event_.data.scalar.anchor);
      read_scalar(node);
      charge(node, depth);
    } else {
      const bool is_map = event_.type == YAML_MAPPING_START_EVENT;
      anchor = view(is_map ? event_.data.mapping_start.anchor : event_.data.sequence_start.anchor);
      charge(node, depth);
      read_collection(node, is_map, depth);
    }
    if (!anchor.empty()) {
      charge_copy(node, depth);
      anchors_[anchor] = node;
    }
    return node;
  }

  YamlNode read_alias(Range range, size_t depth) {
    const auto anchored = anchors_.find(view(event_.data.alias.anchor));
    if (anchored == anchors_.end()) fail("`*` starts an alias, and no anchor has this name");
    charge_copy(anchored->second, depth);
    YamlNode node = anchored->second;
    node.range = range;
    return node;
  }

  void read_scalar(YamlNode& node) const {
    const auto& scalar = event_.data.scalar;
    node.text.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool is_block =
        scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE;
    if (scalar.style != YAML_PLAIN_SCALAR_STYLE) node.style = is_block ? Style::block : Style::quoted;
    const bool is_untyped = node.style == Style::plain && !view(scalar.tag).ends_with(":str");
    node.type = is_untyped ? plain_type(node.text) : Type::string;
  }

  void read_collection(YamlNode& node, bool is_map, size_t depth) {
    const bool is_flow = is_map ? event_.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                                : event_.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    node.type = is_map ? Type::map : Type::list;
    node.style = is_flow ? Style::flow : Style::block;
    while (advance() != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
      YamlNode child = read_node(depth + 1);
      if (is_map) {
        advance();
        node.entries.push_back({.key = std::move(child), .value = read_node(depth + 1)});
      } else {
        node.items.push_back(std::move(child));
      }
      node.range.end = (is_map ? node.entries.back().value : node.items.back()).range.end;
    }
    if (is_flow) node.range.end = offset_of(event_.end_mark);
  }

  std::string_view text_;
  size_t base_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, YamlNode, std::less<>> anchors_;
  size_t nodes_ = 0;
  size_t character_ = 0;
  size_t byte_ = 0;
};

}  // namespace

const YamlEntry* YamlNode::find(std::string_view key) const {
  for (const YamlEntry& entry : std::views::reverse(entries)) {
    if (entry.key.text == key) return &entry;
  }
  return nullptr;
}

std::string_view YamlNode::type_in_words() const {
  constexpr std::string_view words[] = {"empty", "a boolean", "a number", "text", "a list", "a map"};
  return words[static_cast<size_t>(type)];
}

YamlDocument parse_yaml(std::string_view text, size_t base) {
  try {
    return {.root = Reader(text, base).read_document()};
  } catch (YamlProblem& problem) {
    return {.problem = false_colon_before(problem.offset, text, base).value_or(std::move(problem))};
  }
}

std::string yaml_quoted(std::string_view text) {
  const auto is_control = [](char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F; };
  if (contains(text, "\"") && !contains(text, "'") && std::ranges::none_of(text, is_control)) {
    return formatted("'{}'", text);
  }
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '\n') {
      quoted += "\\n";
    } else if (is_control(byte)) {
      quoted += formatted("\\x{:02X}", static_cast<int>(byte));
    } else {
      if (byte == '"' || byte == '\\') quoted += '\\';
      quoted += byte;
    }
  }
  return quoted + '"';
}

}  // namespace hone
