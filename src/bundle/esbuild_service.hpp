#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace hone::esbuild {

struct Request {
  Path folder;                                               // Paths in the response are relative to it.
  std::vector<std::pair<std::string, std::string>> entries;  // Output name without extension, and source.
  std::vector<std::string> flags;
  // The file that an import of exactly this text gives. esbuild's own --alias would redirect subpaths too.
  std::map<std::string, std::string> aliases;
};

struct Message {
  std::string text;
  std::string file;  // Empty if it has no place.
  uint32_t line = 1;
  size_t column = 0;  // In bytes, from 0.
  size_t length = 0;
  std::string line_text;
  std::string note;
};

struct Response {
  std::vector<Message> errors;
  std::vector<Message> warnings;
  std::map<std::string, std::string> outputs;  // By file name.
  std::string metafile;
};

// A running esbuild, driven as its own JavaScript API drives it. Against its command line, this gives errors
// as data, output in memory, and no start-up cost for a rebuild. The
// protocol may change with any release; esbuild is pinned, ships with hone, and itself refuses a host of
// another version.
class Service {
 public:
  Service();

  Response build(const Request& request);

 private:
  void send(uint32_t id, bool is_response, const nlohmann::json& value);
  std::string receive();

  Process process_;
  std::string received_;
  uint32_t next_id_ = 0;
  bool has_greeted_ = false;
};

}  // namespace hone::esbuild
