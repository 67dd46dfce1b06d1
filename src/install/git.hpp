#pragma once

#include <functional>
#include <string>
#include <vector>

#include "install/source.hpp"
#include "support/paths.hpp"

namespace hone::install {

struct GitCall {
  std::vector<std::string> arguments;
  std::string input;
  size_t most_output = size_t{128} << 20U;
  const Source* remote = nullptr;  // The source that it talks to, whose credentials it gets.
  std::function<void(std::string_view)> progress;
};

struct GitResult {
  bool is_ok = false;
  std::string output;
  std::string complaint;  // One line, with no credential in it.
};

// Runs git on one repository, with the user's configuration and credentials, but with no prompts, no hooks
// and no transport that runs a command. Throws if git is missing, or passes the limit of time or of output.
GitResult run_git(const Path& repository, const GitCall& call);

// Makes an empty bare repository.
void create_repository(const Path& repository);

// The id that git would give to a folder's tree. Empty if git cannot tell.
std::string tree_id_of(const Path& folder);

}  // namespace hone::install
