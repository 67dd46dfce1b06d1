#pragma once

#include "agent/engine.hpp"

namespace hone::agent {

// A suite's `engine.custom`, with its templates still unexpanded.
struct CustomSettings {
  struct Upload {
    std::string path;
    bool is_required = true;
  };

  bool is_http = false;
  bool is_stateful = false;
  bool answers_in_text = false;
  std::chrono::seconds timeout{0};
  sandbox::Variables variables;
  sandbox::Variables kwargs;

  std::string command;
  std::vector<std::string> arguments;
  std::string folder;
  std::string input_file;
  std::string output_file;

  std::string url;
  sandbox::Variables headers;
  std::string request_body;  // JSON, as text. Empty for the default.
  std::vector<Upload> uploads;
};

struct EngineSettings {
  // hone, claude_code, codex, opencode, qwen_code or qodercli; any other name needs `custom`.
  std::string name;
  std::string version;  // Exact, or empty.
  model::Choice model;
  sandbox::Variables kwargs;
  std::optional<CustomSettings> custom;

  sandbox::Backend backend = sandbox::Backend::machine;
  bool is_confined = true;
  Path root;  // What the suite's relative paths start from.
  // The variables that the user lets the suite read. A `${NAME}` that is not here is unset.
  sandbox::Variables granted;
  sandbox::Variables variables;  // The suite's `environment.env`, which every command gets.
};

}  // namespace hone::agent
