#include "skill/hosts.hpp"

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

using enum Flaw;

std::vector<Host> host_table() {
  return {
      {.id = "spec",
       .refuses = {file_name, byte_order_mark, no_frontmatter, unquoted_colon, unquoted_symbol, invalid_yaml,
                   duplicate_key, no_name, name_characters, name_too_long, name_unlike_folder, no_description,
                   description_too_long, metadata_not_map, key_beyond_specification,
                   type_beyond_specification}},
      {.id = "claude-code",
       .refuses = {file_name, category_folder, nested_skill, byte_order_mark, no_frontmatter, invalid_yaml,
                   reserved_name},
       .keys = {"when_to_use", "argument-hint", "arguments", "disable-model-invocation", "user-invocable",
                "disallowed-tools", "model", "effort", "context", "agent", "background", "hooks", "paths",
                "shell", "display-name", "default-enabled", "fallback"},
       .listing = {.budget = 8'000, .description_cut = 1'536, .overhead = 5}},
      {.id = "claude-ai",
       .refuses = {linked_file, nested_skill, no_frontmatter, unquoted_colon, unquoted_symbol, invalid_yaml,
                   no_name, name_characters, name_too_long, name_unlike_folder, vendor_in_name,
                   no_description, description_too_long, markup_in_description, key_beyond_specification}},
      {.id = "claude-api",
       .refuses = {no_frontmatter, no_name, name_characters, name_too_long, name_unlike_folder,
                   vendor_in_name, no_description, description_too_long, markup_in_description,
                   key_beyond_specification}},
      {.id = "codex",
       .refuses = {file_name, linked_file, byte_order_mark, no_frontmatter, invalid_yaml, duplicate_key,
                   name_too_long, no_description, metadata_not_map},
       .listing = {.budget = 8'000, .description_cut = 1'024, .overhead = 60}},
      {.id = "gemini",
       .refuses = {file_name, category_folder, nested_skill, byte_order_mark, no_frontmatter,
                   padded_delimiter, no_name, no_description}},
      {.id = "copilot",
       .refuses = {file_name, category_folder, nested_skill, no_frontmatter, unquoted_colon, name_characters,
                   name_too_long, name_unlike_folder, no_description, description_too_long, hint_not_text},
       .keys = {"argument-hint", "user-invocable", "disable-model-invocation", "context"},
       .listing = {.budget = 15'000, .description_cut = 1'024, .overhead = 120}},
      {.id = "cursor",
       .refuses = {no_frontmatter, no_name, name_characters, name_unlike_folder, no_description},
       .keys = {"disable-model-invocation", "paths", "icon", "color", "globs"}},
      {.id = "opencode",
       .refuses = {file_name, no_frontmatter, unquoted_symbol, invalid_yaml, duplicate_key, no_name,
                   no_description},
       .keys = {"disable-model-invocation", "slash"}},
  };
}

constexpr std::string_view keys_of_specification[] = {"name",          "description", "license",
                                                      "compatibility", "metadata",    "allowed-tools"};

// Of OpenClaw, Amp, Cline and Devin, of which too little else is known to make them targets.
constexpr std::string_view keys_of_other_agents[] = {
    "homepage", "command-dispatch", "command-tool", "command-arg-mode", "mcpServers", "builtin-tools",
    "disabled", "enabled",          "subagent",     "permissions",      "triggers"};

// No service says whether its megabyte is 10^6 or 2^20 bytes; the smaller is safe for both.
constexpr size_t megabyte = 1'000'000;
constexpr UploadTarget upload_table[] = {
    {.id = "claude-ai",
     .host = "claude-ai",
     .files = 200,
     .bytes = 30 * megabyte,
     .refuses_plugins_and_zips = true},
    {.id = "claude-api", .host = "claude-api", .bytes = (30 * megabyte) - 1},
    {.id = "openai", .files = 500, .file_bytes = 25 * megabyte, .zip_bytes = 50 * megabyte},
};

}  // namespace

bool Host::refuses_flaw(Flaw flaw) const {
  return std::ranges::find(refuses, flaw) != refuses.end();
}

std::span<const Host> hosts() {
  static const std::vector<Host> table = host_table();
  return table;
}

std::vector<std::string_view> host_ids() {
  std::vector<std::string_view> ids(hosts().size());
  std::ranges::transform(hosts(), ids.begin(), &Host::id);
  return ids;
}

const Host& find_host(std::string_view id) {
  const auto found = std::ranges::find(hosts(), id, &Host::id);
  if (found != hosts().end()) return *found;
  throw Error(ErrorCode::usage, formatted("unknown target `{}`", id), suggestion(id, host_ids()));
}

std::span<const std::string_view> specification_keys() {
  return keys_of_specification;
}

std::span<const std::string_view> known_keys() {
  static const std::vector<std::string_view> keys = [] {
    std::vector<std::string_view> all(std::begin(keys_of_specification), std::end(keys_of_specification));
    for (const Host& host : hosts()) all.insert(all.end(), host.keys.begin(), host.keys.end());
    all.insert(all.end(), std::begin(keys_of_other_agents), std::end(keys_of_other_agents));
    return all;
  }();
  return keys;
}

std::span<const UploadTarget> upload_targets() {
  return upload_table;
}

}  // namespace hone
