#include "mcp/header_arguments.hpp"

#include <set>

#include "mcp/protocol.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::mcp {
namespace {

constexpr std::string_view keyword = "x-mcp-header";

bool is_header_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char byte) {
    return is_alphanumeric(byte) || contains("!#$%&'*+-.^_`|~", {&byte, 1});
  });
}

bool mentions_keyword(const Json& value) {
  return value.is_structured() && (value.contains(keyword) || std::ranges::any_of(value, mentions_keyword));
}

class Collector {
 public:
  std::vector<HeaderArgument> found;

  bool visit(const Json& schema) {
    if (!schema.is_object()) return true;
    return std::ranges::all_of(schema.get_ref<const Json::object_t&>(), [&](const auto& entry) {
      if (entry.first == keyword) return add(schema);
      if (entry.first == "properties" && entry.second.is_object()) return visit_properties(entry.second);
      return !mentions_keyword(entry.second);
    });
  }

 private:
  bool visit_properties(const Json& properties) {
    return std::ranges::all_of(properties.get_ref<const Json::object_t&>(), [&](const auto& property) {
      path_.push_back(property.first);
      const bool is_valid = visit(property.second);
      path_.pop_back();
      return is_valid;
    });
  }

  bool add(const Json& schema) {
    const std::string_view name = view_at(schema, keyword);
    found.push_back({.header = "Mcp-Param-" + std::string(name), .path = path_});
    return is_header_name(name) && names_.insert(lower_case(name)).second &&
           is_one_of(view_at(schema, "type"), {"string", "integer", "boolean"});
  }

  std::vector<std::string> path_;
  std::set<std::string> names_;
};

}  // namespace

std::optional<std::vector<HeaderArgument>> header_arguments_of(const Json& schema) {
  Collector collector;
  return collector.visit(schema) ? std::optional(std::move(collector.found)) : std::nullopt;
}

std::vector<HttpHeader> argument_headers(std::span<const HeaderArgument> wanted, const Json& arguments) {
  std::vector<HttpHeader> headers;
  for (const HeaderArgument& argument : wanted) {
    const Json* value = &arguments;
    for (const std::string& key : argument.path) value = &value_at(*value, key);
    if (value->is_null()) continue;
    headers.push_back({argument.header,
                       encode_header_value(value->is_string() ? value->get<std::string>() : value->dump())});
  }
  return headers;
}

}  // namespace hone::mcp
