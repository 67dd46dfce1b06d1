#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hone {

// The variables of a .env file, as Node's dotenv reads them: `export`, comments and quotes are understood, a
// line that makes no sense is passed over, and nothing is expanded.
std::map<std::string, std::string> parse_dotenv(std::string_view text);

}  // namespace hone
