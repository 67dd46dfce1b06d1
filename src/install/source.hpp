#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/url.hpp"

namespace hone::install {

// Where skills come from.
struct Source {
  enum class Kind : uint8_t {
    local,  // A folder or an archive.
    git,
    site,      // One with a well-known index; failing that, a download.
    download,  // A SKILL.md or an archive.
  };

  Kind kind = Kind::git;
  std::string address;  // An absolute path or a URL. It holds no secret, so it may be shown and stored.
  std::string ref;      // Empty for the default branch.
  std::string folder;   // Where in it to look.
  std::string skill;    // The one that was asked for, if any.
  Url url;              // For an http address, with its secrets.

  // `owner/repo` for GitHub, a short path for a folder, else the address.
  std::string label() const;
  bool is_on(std::string_view host) const;
  // Whatever the ref, and however the address is spelt.
  bool is_same_place(const Source& other) const;
};

// Reads any spelling that docs/install.md lists. Throws for one that git could take for an option or a
// command, and for a folder that leaves the source.
Source parse_source(std::string_view text);

// For an address that is known to be a repository's.
Source git_source(std::string_view address, std::string_view ref);

// GH_HOST, or github.com.
std::string github_host();

bool is_hexadecimal(std::string_view text);
inline bool is_object_id(std::string_view text) {
  return text.size() == 40 && is_hexadecimal(text);
}

}  // namespace hone::install
