// Usage: compile-bytecode script|module NAME INPUT OUTPUT
#include <fstream>
#include <iostream>
#include <sstream>

#include "script/context.hpp"

int main(int count, char** words) try {
  using hone::script::SourceKind;
  if (count != 5) return 2;
  std::ostringstream code;
  code << std::ifstream(words[3]).rdbuf();
  const SourceKind kind = std::string_view(words[1]) == "module" ? SourceKind::module : SourceKind::script;
  const std::string bytecode = hone::script::compile({.name = words[2], .code = code.str(), .kind = kind});
  return std::ofstream(words[4], std::ios::binary) << bytecode << std::flush ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << words[3] << ": error: " << error.what() << '\n';
  return 1;
}
