#include "support/yaml_output.hpp"

#include <yaml.h>

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/yaml.hpp"

namespace hone {
namespace {

yaml_scalar_style_t style_of(const std::string& text) {
  if (contains(text, "\n")) return YAML_LITERAL_SCALAR_STYLE;
  // libyaml would leave 007 or no unquoted, and they would be read back as a number and a boolean.
  const bool stays_text =
      parse_yaml(text).root.is_string() && !is_one_of(lower_case(text), {"yes", "no", "on", "off"});
  return stays_text ? YAML_ANY_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
}

int add_node(yaml_document_t* document, const Json& value) {
  if (value.is_primitive()) {
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    return yaml_document_add_scalar(document, nullptr, reinterpret_cast<const yaml_char_t*>(text.data()),
                                    static_cast<int>(text.size()),
                                    value.is_string() ? style_of(text) : YAML_PLAIN_SCALAR_STYLE);
  }
  const int node = value.is_array() ? yaml_document_add_sequence(document, nullptr, YAML_BLOCK_SEQUENCE_STYLE)
                                    : yaml_document_add_mapping(document, nullptr, YAML_BLOCK_MAPPING_STYLE);
  for (const auto& [key, member] : value.items()) {
    const int child = add_node(document, member);
    if (value.is_array()) yaml_document_append_sequence_item(document, node, child);
    if (value.is_object()) yaml_document_append_mapping_pair(document, node, add_node(document, key), child);
  }
  return node;
}

int append(void* text, unsigned char* bytes, size_t size) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
  return 1;
}

}  // namespace

std::string yaml_text(const Json& value) {
  yaml_document_t document;
  yaml_document_initialize(&document, nullptr, nullptr, nullptr, 1, 1);
  add_node(&document, value);
  std::string text;
  yaml_emitter_t emitter;
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_unicode(&emitter, 1);
  yaml_emitter_set_width(&emitter, -1);
  yaml_emitter_set_output(&emitter, append, &text);
  const bool is_written = yaml_emitter_dump(&emitter, &document) != 0;
  yaml_emitter_delete(&emitter);
  if (!is_written) throw Error(ErrorCode::internal, "a value could not be written as YAML");
  return text;
}

}  // namespace hone
