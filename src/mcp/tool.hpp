#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/error.hpp"

namespace hone::mcp {

struct Tool {
  std::string name;
  std::string title;
  std::string description;
  // JSON Schemas, as text, each of an object. There need be none for the output.
  std::string input_schema = R"({"type":"object"})";
  std::string output_schema;
  std::optional<bool> is_read_only;
};

struct Image {
  std::string media_type;
  std::string base64;
};

struct ToolResult {
  std::string text;
  std::vector<Image> images;
  std::string structured;  // As JSON text. A tool with an output schema gives it unless it fails.
  bool is_error = false;
};

// As JSON, the way that a list has it.
std::string tool_text(const Tool& tool);

ToolResult failure_of(const Error& error);

}  // namespace hone::mcp
