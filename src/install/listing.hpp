#pragma once

#include "install/scope.hpp"

namespace hone::install {

struct ListedSkill {
  std::string name;
  Path path;
  std::vector<std::string_view> agents;  // Of those that can see it, the ones chosen for it or installed.
  std::string source;                    // Empty if it is in no lock.
  std::string source_type;
  std::string revision;
};

// What is in the agents' folders, whoever put it there, joined with the lock. No agents mean all.
std::vector<ListedSkill> list_installed(const Scope& scope, std::span<const std::string> agents);

}  // namespace hone::install
