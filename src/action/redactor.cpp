#include "action/redactor.hpp"

#include <algorithm>

#include "support/base64.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

constexpr std::string_view mark = "[redacted]";
// Below this, an encoded form would be met by chance in a large image.
constexpr size_t shortest_encoded = 7;
constexpr size_t shortest_line = 20;

std::string hexadecimal(std::string_view bytes, bool is_upper) {
  const std::string_view digits = is_upper ? "0123456789ABCDEF" : "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text.append({digits[byte / 16], digits[byte % 16]});
  return text;
}

// Overlapping matches become one, so that no part of either is left.
std::vector<Range> find_forms(std::string_view text, const EscapedTextFinder& forms) {
  std::vector<Range> found = forms.find_in(text);
  std::ranges::sort(found, {}, &Range::begin);
  std::vector<Range> merged;
  for (const Range range : found) {
    if (!merged.empty() && range.begin < merged.back().end) {
      merged.back().end = std::max(merged.back().end, range.end);
    } else {
      merged.push_back(range);
    }
  }
  return merged;
}

// Steps through JSON by its smallest whole parts: in a string a character or an escape, else a bare value.
class JsonWalk {
 public:
  explicit JsonWalk(std::string_view json) : json_(json) {}

  bool next() {
    part_.begin = part_.end;
    if (part_.begin >= json_.size()) return false;
    const char first = json_[part_.begin];
    size_t size = 1;
    is_punctuation_ = first == '"' || (!is_in_string_ && contains("{}[],:", {&first, 1}));
    if (first == '"') {
      is_in_string_ = !is_in_string_;
    } else if (is_in_string_ && first == '\\') {
      size = json_.substr(part_.begin + 1, 1) == "u" ? 6 : 2;
    } else if (!is_in_string_ && !is_punctuation_) {
      size = json_.substr(part_.begin).find_first_of("}],");
    }
    part_.end = part_.begin + std::min(size, json_.size() - part_.begin);
    return true;
  }

  Range part() const { return part_; }
  bool is_punctuation() const { return is_punctuation_; }
  bool is_in_string() const { return is_in_string_; }

 private:
  std::string_view json_;
  Range part_;
  bool is_in_string_ = false;
  bool is_punctuation_ = false;
};

}  // namespace

Redactor::Redactor(std::span<const std::string> secrets) {
  for (const std::string& secret : secrets) {
    if (secret.size() < shortest_secret) continue;
    forms_.add(secret);
    for (const bool is_upper : {true, false}) add(hexadecimal(secret, is_upper), shortest_encoded);
    add_base64(secret);
    // A key of several lines is often passed on with other line endings.
    for (const std::string_view line : split(secret, "\r\n")) add(std::string(line), shortest_line);
  }
}

void Redactor::add(std::string form, size_t shortest) {
  if (form.size() >= shortest) forms_.add(std::move(form));
}

// Inside a longer text, such as "user:password", a secret may start at any of three places in a group. The
// digits at its ends then depend on its neighbours, and are left out.
void Redactor::add_base64(const std::string& secret) {
  std::vector<std::string> encodings = {base64_encode(secret)};
  for (size_t before = 0; before < 3; ++before) {
    const std::string digits = base64_encode(std::string(before, '\0') + secret);
    encodings.push_back(digits.substr(0, (before + secret.size()) * 8 / 6).substr(((before * 8) + 5) / 6));
  }
  for (const std::string& digits : encodings) {
    add(digits, shortest_encoded);
    add(replace_all(replace_all(digits, "+", "-"), "/", "_"), shortest_encoded);
  }
}

std::string Redactor::text(std::string_view text) const {
  std::vector<Edit> edits;
  for (const Range range : find_forms(text, forms_)) edits.push_back({range, std::string(mark)});
  return apply_edits(text, edits);
}

std::string Redactor::json(std::string_view json) const {
  const std::vector<Range> found = find_forms(json, forms_);
  if (found.empty()) return std::string(json);
  std::string clean;
  auto secret = found.begin();
  bool was_hidden = false;
  for (JsonWalk walk(json); walk.next();) {
    while (secret != found.end() && secret->end <= walk.part().begin) ++secret;
    const bool is_hidden = !walk.is_punctuation() && secret != found.end() && secret->begin < walk.part().end;
    if (!is_hidden) {
      clean += walk.part().in(json);
    } else if (!was_hidden) {
      clean += walk.is_in_string() ? std::string(mark) : formatted("\"{}\"", mark);
    }
    was_hidden = is_hidden;
  }
  return clean;
}

}  // namespace hone::action
