#include "script/value.hpp"

#include <algorithm>
#include <array>

namespace hone::script {
namespace {

constexpr size_t most_arguments = 8;

// Describing one exception must not throw another.
std::string text_or(JSContext* context, JSValueConst value, const char* fallback) {
  const char* characters = JS_ToCString(context, value);
  if (characters == nullptr) JS_FreeValue(context, JS_GetException(context));
  std::string text = characters != nullptr ? characters : fallback;
  JS_FreeCString(context, characters);
  return text;
}

[[noreturn]] void throw_pending(JSContext* context) {
  throw Value(context, JS_GetException(context)).as_exception();
}

// QuickJS writes half a surrogate pair as if it were a character, which UTF-8 forbids.
void replace_surrogates(std::string& text, size_t from) {
  for (size_t at = text.find('\xED', from); at != std::string::npos; at = text.find('\xED', at + 1)) {
    if (static_cast<unsigned char>(text[at + 1]) >= 0xA0U) text.replace(at, 3, "\xEF\xBF\xBD");
  }
}

// JSON.stringify escapes a surrogate only if it is alone, and strict parsers refuse such an escape.
void replace_escaped_surrogates(std::string& json) {
  for (size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    if (json.compare(at, 3, "\\ud") == 0) json.replace(at, 6, "\\ufffd");
  }
}

void append_text(JSContext* context, JSValueConst value, std::string& text) {
  size_t size = 0;
  const char* characters = JS_ToCStringLen(context, &size, value);
  if (characters == nullptr) throw_pending(context);
  text.append(characters, size);
  JS_FreeCString(context, characters);
  replace_surrogates(text, text.size() - size);
}

}  // namespace

Value::Value(JSContext* context, JSValue value) : context_(context), value_(value) {
  if (JS_IsException(value) != 0) throw_pending(context);
}

double Value::number() const {
  double number = 0;
  if (JS_ToFloat64(context_, &number, value_) < 0) throw_pending(context_);
  return number;
}

std::string Value::text() const {
  if (is_undefined()) return "undefined";
  std::string text;
  append_text(context_, value_, text);
  return text;
}

void Value::append_to(std::string& bytes) const {
  if (is_undefined()) return;
  if (JS_IsObject(value_) == 0) return append_text(context_, value_, bytes);
  size_t offset = 0;
  size_t length = std::string_view::npos;
  const bool is_view = !get("buffer").is_undefined();
  const Value buffer =
      is_view ? Value(context_, JS_GetTypedArrayBuffer(context_, value_, &offset, &length, nullptr)) : *this;
  size_t size = 0;
  const uint8_t* data = JS_GetArrayBuffer(context_, &size, buffer.value_);
  if (data == nullptr) throw_pending(context_);
  bytes += std::string_view(reinterpret_cast<const char*>(data), size).substr(std::min(offset, size), length);
}

std::string Value::bytes() const {
  std::string bytes;
  append_to(bytes);
  return bytes;
}

std::optional<std::string> Value::json() const {
  if (is_undefined()) return std::nullopt;
  const Value text(context_, JS_JSONStringify(context_, value_, JS_UNDEFINED, JS_UNDEFINED));
  if (text.is_undefined()) return std::nullopt;
  std::string json = text.text();
  replace_escaped_surrogates(json);
  return json;
}

Exception Value::as_exception() const {
  std::string stack;
  if (JS_IsError(context_, value_) != 0) {
    const JSValue property = JS_GetPropertyStr(context_, value_, "stack");
    stack = text_or(context_, property, "");
    JS_FreeValue(context_, property);
  }
  return {text_or(context_, value_, "an exception that cannot be shown"), std::move(stack)};
}

Value Value::get(const char* name) const {
  return {context_, JS_GetPropertyStr(context_, value_, name)};
}

void Value::set(const char* name, Value value) const {
  if (JS_SetPropertyStr(context_, value_, name, value.release()) < 0) throw_pending(context_);
}

Value Value::call(std::initializer_list<Value> arguments) const {
  if (arguments.size() > most_arguments) throw std::length_error("too many arguments for a script");
  std::array<JSValue, most_arguments> values{};
  std::ranges::transform(arguments, values.begin(), &Value::raw);
  return {context_,
          JS_Call(context_, value_, JS_UNDEFINED, static_cast<int>(arguments.size()), values.data())};
}

}  // namespace hone::script
