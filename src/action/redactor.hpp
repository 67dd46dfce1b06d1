#pragma once

#include <span>
#include <string>
#include <string_view>

#include "action/escaped_text.hpp"

namespace hone::action {

// Replaces secrets with "[redacted]": as they are, and in JSON, percent, HTML, hexadecimal or base64
// encoding.
class Redactor {
 public:
  // Anything shorter turns up in ordinary text, and is left alone.
  static constexpr size_t shortest_secret = 4;

  explicit Redactor(std::span<const std::string> secrets);

  std::string text(std::string_view text) const;
  // Takes what JSON.stringify wrote, and keeps it valid. Only a text that holds a secret is taken apart.
  std::string json(std::string_view json) const;

 private:
  void add(std::string form, size_t shortest);
  void add_base64(const std::string& secret);

  EscapedTextFinder forms_;
};

}  // namespace hone::action
