#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// The encoding of esbuild's service protocol: JSON values and byte arrays, with little-endian 32-bit lengths.
namespace hone::esbuild {

void append_number(std::string& bytes, size_t number);
void append_value(std::string& bytes, const nlohmann::json& value);

// These consume from the front of `bytes`. A byte array is read as a string.
uint32_t take_number(std::string_view& bytes);
nlohmann::json take_value(std::string_view& bytes);

}  // namespace hone::esbuild
