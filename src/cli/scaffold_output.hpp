#pragma once

#include "author/scaffold.hpp"
#include "cli/command.hpp"

// What `hone init` and `hone new` share.
namespace hone::cli {

// skill-kits' flag, accepted so that its users' scripts keep working.
Flag locale_flag();

Exit write_scaffold(const Scaffold& scaffold, std::string_view verdict, std::string_view next_step,
                    const Arguments& arguments, Console& console);

}  // namespace hone::cli
