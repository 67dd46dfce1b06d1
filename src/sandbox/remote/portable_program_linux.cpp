#include "sandbox/remote/portable_program.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/regex.hpp"

namespace hone::sandbox {
namespace {

PortableProgram gather() {
  PortableProgram program{.files = {{"hone", read_file(program_path()), true}}};
  // As ldd does. It leaves out the many libraries that this process has opened since it started.
  const std::string listing =
      Process({.arguments = {program_path()}, .environment = {"LD_TRACE_LOADED_OBJECTS=1"}}).wait().output;
  for (const Match& match : Regex(R"(^\s*(\S+ => )?(/.*) \(0x)").find_all(listing)) {
    const std::string path(match.groups[1].in(listing));
    const std::string name(base_name(path));
    if (name.starts_with("ld-")) program.loader = name;
    program.files.push_back({name, read_file(path), true});
  }
  return program;
}

}  // namespace

std::vector<std::string> PortableProgram::words_in(const std::string& folder) const {
  return {path_in(folder, loader), "--library-path", folder, path_in(folder, "hone")};
}

const PortableProgram& portable_program() {
  static const PortableProgram program = gather();
  return program;
}

}  // namespace hone::sandbox
