#include "lint/baseline.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/json.hpp"
#include "support/replace.hpp"

namespace hone::lint {
namespace {

constexpr int format_version = 1;

std::string identity(std::string_view path, std::string_view rule, const std::string& message) {
  bool is_quoted = false;
  std::string words;
  for (const char byte : message) {
    if (byte == '`') is_quoted = !is_quoted;
    if (is_quoted || !(is_digit(byte) || byte == ',')) words += byte;
  }
  return formatted("{}\n{}\n{}", path, rule, words);
}

}  // namespace

Baseline::Baseline(const Path& file) {
  const nlohmann::json document = read_json_file(file);
  const Path folder = real_path(file).parent_path();
  try {
    if (document.at("version") != format_version) {
      throw Error(ErrorCode::invalid_input,
                  formatted("{} is not a baseline of version {}", display(file), format_version),
                  "upgrade hone");
    }
    for (const nlohmann::json& entry : document.at("findings")) {
      const Path path = (folder / entry.at("path").get<std::string>()).lexically_normal();
      accepted_[identity(path.native(), entry.at("rule").get<std::string>(), entry.at("message"))] +=
          entry.at("count").get<size_t>();
    }
  } catch (const nlohmann::json::exception&) {
    throw Error(ErrorCode::invalid_input, formatted("{} is not a baseline file", display(file)),
                "write one at a new path with --write-baseline FILE");
  }
}

size_t Baseline::remove_accepted(std::vector<Diagnostic>& diagnostics) const {
  std::map<std::string, size_t> used;
  return std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const auto accepted = accepted_.find(identity(diagnostic.path, diagnostic.rule, diagnostic.message));
    return accepted != accepted_.end() && used[accepted->first]++ < accepted->second;
  });
}

size_t write_baseline(const Path& file, std::span<const Diagnostic> diagnostics) {
  if (status_of(file).size > 0) std::ignore = Baseline(file);
  const Path folder = real_path(file).parent_path();
  std::map<std::tuple<std::string, std::string_view, std::string_view>, size_t> counts;
  size_t total = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.level < Level::warn) continue;
    ++counts[{Path(diagnostic.path).lexically_relative(folder), diagnostic.rule, diagnostic.message}];
    ++total;
  }
  Json findings = Json::array();
  for (const auto& [key, count] : counts) {
    const auto& [path, rule, message] = key;
    findings.push_back({{"path", path}, {"rule", rule}, {"message", message}, {"count", count}});
  }
  rewrite_file(file, json_text({{"version", format_version}, {"findings", std::move(findings)}}, 2) + "\n");
  return total;
}

}  // namespace hone::lint
