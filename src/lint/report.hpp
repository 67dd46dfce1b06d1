#pragma once

#include <string>
#include <vector>

#include "support/diagnostic.hpp"

namespace hone::lint {

struct TokenCost {
  std::string name;
  std::string path;
  size_t description = 0;
  size_t body = 0;
  size_t references = 0;
  size_t body_lines = 0;
};

struct FixedFile {
  std::string path;
  size_t fixes = 0;
  std::string diff;
  bool is_masked = false;  // The file holds a credential, which the diff does not show.
};

// What `hone lint` or `hone audit` found.
struct Report {
  bool is_audit = false;
  std::vector<std::string> checked;  // Sorted. For each skill: lint's file, or audit's folder.
  std::vector<Diagnostic> findings;
  size_t accepted = 0;  // Left out because a baseline has them.
  std::vector<TokenCost> costs;
  std::vector<FixedFile> fixed;
};

}  // namespace hone::lint
