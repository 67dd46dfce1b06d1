#include "action/byte_functions.hpp"

#include <sys/random.h>

#include "support/base64.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::action {
namespace {

using script::Value;
using Arguments = std::span<const Value>;

constexpr double most_random_bytes = 65'536;

std::string valid_utf8(std::string text) {
  const std::optional<size_t> first = first_invalid_byte(text);
  if (!first) return text;
  std::string valid = text.substr(0, *first);
  for (size_t offset = *first; offset < text.size();) {
    const size_t begin = offset;
    if (next_character(text, offset) == invalid_character) {
      valid += "\uFFFD";
    } else {
      valid.append(text, begin, offset - begin);
    }
  }
  return valid;
}

std::string random_bytes(double count) {
  if (!(count >= 0) || count > most_random_bytes)
    throw std::length_error("at most 65,536 random bytes at once");
  std::string bytes(static_cast<size_t>(count), '\0');
  if (getrandom(bytes.data(), bytes.size(), 0) != static_cast<ssize_t>(bytes.size()))
    throw std::runtime_error("the system has no random bytes");
  return bytes;
}

}  // namespace

void add_byte_functions(script::Context& context, const Value& host) {
  const auto add = [&](const char* name, auto convert) {
    host.set(name, context.function(1, [convert](Arguments given) { return convert(given[0]); }));
  };
  add("encodeText", [&](const Value& text) { return context.array_buffer(text.text()); });
  add("decodeText", [&](const Value& bytes) { return context.string(valid_utf8(bytes.bytes())); });
  add("parseJson", [&](const Value& bytes) { return context.parse_json(bytes.bytes()); });
  add("encodeBase64", [&](const Value& bytes) { return context.string(base64_encode(bytes.bytes())); });
  add("decodeBase64", [&](const Value& text) {
    const auto bytes = base64_decode(replace_all(replace_all(text.text(), "-", "+"), "_", "/"));
    return bytes ? context.array_buffer(*bytes) : Value();
  });
  add("randomBytes", [&](const Value& count) { return context.array_buffer(random_bytes(count.number())); });
}

}  // namespace hone::action
