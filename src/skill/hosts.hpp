#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What each program that loads skills accepts. docs/hosts.md gives the source of each fact.
namespace hone {

// Something about a skill that a host may refuse.
enum class Flaw : uint8_t {
  none,
  file_name,
  linked_file,
  category_folder,
  nested_skill,
  byte_order_mark,
  no_frontmatter,
  padded_delimiter,
  unquoted_colon,
  unquoted_symbol,
  invalid_yaml,
  duplicate_key,
  no_name,
  name_characters,
  name_too_long,
  name_unlike_folder,
  vendor_in_name,
  reserved_name,
  no_description,
  description_too_long,
  markup_in_description,
  metadata_not_map,
  hint_not_text,
  key_beyond_specification,
  type_beyond_specification,
};

// The room a host gives to the names and descriptions of all its skills, in characters.
struct Listing {
  size_t budget = 0;  // Zero if it has no known limit.
  size_t description_cut = 0;
  size_t overhead = 0;  // For each skill: punctuation, tags, its path.
};

struct Host {
  std::string_view id;
  // Refused, dropped, or loaded without the fields that let a model find it.
  std::vector<Flaw> refuses;
  // The keys it reads beyond the specification's.
  std::vector<std::string_view> keys;
  Listing listing;

  bool refuses_flaw(Flaw flaw) const;
};

// The specification comes first, as the host named "spec".
std::span<const Host> hosts();
std::vector<std::string_view> host_ids();
// Throws a usage error.
const Host& find_host(std::string_view id);

std::span<const std::string_view> specification_keys();
// The specification's keys, and those of every agent known to read more.
std::span<const std::string_view> known_keys();

// What a service takes in one upload. Zero means no known limit.
struct UploadTarget {
  std::string_view id;
  std::string_view host;  // Whose rules apply to the frontmatter; empty for the default rules.
  size_t files = 0;
  size_t bytes = 0;
  size_t file_bytes = 0;
  size_t zip_bytes = 0;
  bool refuses_plugins_and_zips = false;
};

std::span<const UploadTarget> upload_targets();

}  // namespace hone
