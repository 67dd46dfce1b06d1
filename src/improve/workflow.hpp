#pragma once

#include <string_view>

#include "support/paths.hpp"

// The skill that teaches an agent to improve another, and where it is installed.
namespace hone::improve {

inline constexpr std::string_view workflow_name = "skilled-improve";

enum class SetupChange : uint8_t { installed, updated, unchanged, removed, absent };
inline constexpr std::string_view setup_change_names[] = {"installed", "updated", "unchanged", "removed",
                                                          "absent"};

// `host` is the id of an agent. Throws if a link would take it out of the project.
Path workflow_folder(const Path& project, std::string_view host);

// Each throws, and changes nothing, if what is there is not just as some version of hone left it.
SetupChange install_workflow(const Path& folder);
SetupChange remove_workflow(const Path& folder);

}  // namespace hone::improve
