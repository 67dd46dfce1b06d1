#include "lint/baseline.hpp"

#include <nlohmann/json.hpp>

#include "lint/rule.hpp"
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
    if (is_quoted || (!is_digit(byte) && byte != ',')) words += byte;
  }
  return formatted("{}\n{}\n{}", path, rule, words);
}

struct Entry {
  std::string path;  // Absolute.
  std::string rule;
  std::string message;

  auto operator<=>(const Entry&) const = default;
};

using Entries = std::map<Entry, size_t>;

Entries read_entries(const Path& file) {
  const nlohmann::json document = read_json_file(file);
  const Path folder = real_path(file).parent_path();
  Entries entries;
  try {
    if (document.at("version").get<int>() != format_version) {
      throw Error(ErrorCode::invalid_input,
                  formatted("{} is not a baseline of version {}", display(file), format_version),
                  "upgrade hone");
    }
    for (const nlohmann::json& entry : document.at("findings")) {
      const Path path = (folder / entry.at("path").get<std::string>()).lexically_normal();
      entries[{.path = path, .rule = entry.at("rule"), .message = entry.at("message")}] +=
          entry.at("count").get<size_t>();
    }
  } catch (const nlohmann::json::exception&) {
    throw Error(ErrorCode::invalid_input, formatted("{} is not a baseline file", display(file)),
                "write one at a new path with --write-baseline FILE");
  }
  return entries;
}

// Whether the run would have found it again, if it were still there.
bool was_checked(const Entry& entry, const Report& report) {
  const auto rules = report.is_audit ? audit_rules() : lint_rules();
  if (std::ranges::count(rules, entry.rule, &Rule::id) == 0) return false;
  if (!is_taken(entry.path)) return true;
  for (std::string_view path = entry.path; path != "/"; path = parent_of(path)) {
    if (std::ranges::binary_search(report.checked, path)) return true;
  }
  return false;
}

}  // namespace

Baseline::Baseline(const Path& file) {
  for (const auto& [entry, count] : read_entries(file))
    accepted_[identity(entry.path, entry.rule, entry.message)] += count;
}

size_t Baseline::remove_accepted(std::vector<Diagnostic>& diagnostics) const {
  std::map<std::string, size_t> used;
  return std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const auto accepted = accepted_.find(identity(diagnostic.path, diagnostic.rule, diagnostic.message));
    return accepted != accepted_.end() && used[accepted->first]++ < accepted->second;
  });
}

size_t write_baseline(const Path& file, const Report& report) {
  Entries entries = status_of(file).size > 0 ? read_entries(file) : Entries();
  std::erase_if(entries, [&](const auto& entry) { return was_checked(entry.first, report); });
  size_t total = 0;
  for (const Diagnostic& diagnostic : report.findings) {
    if (diagnostic.level < Level::warn || find_rule(diagnostic.rule) == nullptr) continue;
    ++entries[{.path = diagnostic.path, .rule = std::string(diagnostic.rule), .message = diagnostic.message}];
    ++total;
  }
  const Path folder = real_path(file).parent_path();
  Json findings = Json::array();
  for (const auto& [entry, count] : entries) {
    const std::string path = Path(entry.path).lexically_relative(folder);
    findings.push_back({{"path", path}, {"rule", entry.rule}, {"message", entry.message}, {"count", count}});
  }
  rewrite_file(file, json_text({{"version", format_version}, {"findings", std::move(findings)}}, 2) + "\n");
  return total;
}

}  // namespace hone::lint
