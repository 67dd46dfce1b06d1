#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "support/paths.hpp"

// Only files that build or take apart JSON include <nlohmann/json.hpp>, which is slow to compile.
namespace hone {

// Keeps keys in the order written. Looking one up takes linear time, so large maps use nlohmann::json.
using Json = nlohmann::ordered_json;

// Allows comments. Throws an Error that points at the line.
nlohmann::json read_json_file(const Path& path);

// For a stranger's document: what is absent, or of another type, is empty.
std::string text_at(const nlohmann::json& object, std::string_view key);
std::vector<std::string> texts_at(const nlohmann::json& object, std::string_view key);

// Bytes that are not UTF-8 become U+FFFD, and characters that could steer a terminal are escaped.
std::string json_text(const Json& value, int indent = -1);
std::string json_quoted(std::string_view text);

}  // namespace hone
