#pragma once

#include <chrono>

#include "sandbox/sandbox.hpp"
#include "support/json.hpp"
#include "support/settings_file.hpp"

namespace hone::eval {

class Document;

// A value of a document, or the lack of one. The schema has checked its type, so the accessors do not.
class Field {
 public:
  Field(const Document& document, const YamlNode* node, Range range)
      : document_(&document), node_(node), range_(range) {}

  // An empty value counts as absent.
  explicit operator bool() const { return node_ != nullptr && !node_->is_null(); }
  Field operator[](std::string_view key) const;
  std::vector<Field> items() const;

  std::string text(std::string_view fallback = "") const;
  std::vector<std::string> texts() const;
  double number(double fallback = 0) const;
  // Zero means the fallback too.
  size_t count(size_t fallback = 0) const;
  std::chrono::seconds seconds(std::chrono::seconds fallback = {}) const;
  bool flag(bool fallback = false) const;
  sandbox::Variables variables() const;
  // Empty if it is absent.
  std::string json() const;

  Error error(const std::string& message, std::string hint = {}) const;
  void warn(const std::string& message, std::string hint = {}) const;

 private:
  const Document* document_;
  const YamlNode* node_;
  Range range_;  // Where to point, even if it is absent.
};

// One YAML file of a suite.
class Document {
 public:
  Document(const Path& path, std::vector<Diagnostic>& warnings);
  // One that was converted from another format. `subject` starts each message, as it has no lines to point
  // at.
  Document(Path path, const Json& value, std::string subject, std::vector<Diagnostic>& warnings);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  // Throws for the first value that breaks this definition of data/eval.schema.json. An unknown key is an
  // error where the schema forbids others, and otherwise a warning.
  void check(std::string_view definition) const;

  const Path& path() const { return path_; }
  Field root() const { return {*this, &root_, {}}; }
  const YamlNode& node() const { return root_; }

  Error error_at(Range range, const std::string& message, std::string hint) const;
  void warn_at(Range range, const std::string& message, std::string hint) const;

 private:
  Path path_;
  SettingsFile file_;
  YamlNode root_;
  std::string subject_;
  std::vector<Diagnostic>& warnings_;
};

// YAML 1.1's words for true and false are taken too, as the tools that suites were written for take them.
std::optional<bool> truth_of(const YamlNode& node);
double number_of(const YamlNode& node);

}  // namespace hone::eval
