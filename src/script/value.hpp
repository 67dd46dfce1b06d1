#pragma once

#include <quickjs/quickjs.h>

#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace hone::script {

// What JavaScript threw and did not catch. what() is as in "TypeError: not a function".
class Exception : public std::runtime_error {
 public:
  Exception(const std::string& message, std::string stack)
      : std::runtime_error(message), stack_(std::move(stack)) {}

  const std::string& stack() const { return stack_; }

 private:
  std::string stack_;
};

// A JavaScript value, which must not outlive its Context. Whatever may run JavaScript may throw an Exception.
class Value {
 public:
  Value() = default;  // undefined
  // Takes over one reference. Throws the pending exception if `value` stands for it.
  Value(JSContext* context, JSValue value);
  Value(const Value& other) : context_(other.context_), value_(JS_DupValue(context_, other.value_)) {}
  Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
  Value& operator=(Value other) noexcept {
    std::swap(context_, other.context_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~Value() { JS_FreeValue(context_, value_); }

  bool is_undefined() const { return JS_IsUndefined(value_) != 0; }
  bool is_string() const { return JS_IsString(value_) != 0; }

  // These three convert as JavaScript does.
  bool truth() const { return JS_ToBool(context_, value_) > 0; }
  double number() const;
  std::string text() const;
  // Appends a string as UTF-8, or the content of an ArrayBuffer or a typed array.
  void append_to(std::string& bytes) const;
  std::string bytes() const;
  // As JSON.stringify, whatever scripts have done to that function. Nothing for undefined.
  std::optional<std::string> json() const;
  // An Exception that describes this value, as if it had been thrown.
  Exception as_exception() const;

  Value get(const char* name) const;
  void set(const char* name, Value value) const;
  Value call(std::initializer_list<Value> arguments = {}) const;

  JSValue raw() const { return value_; }
  JSValue release() { return std::exchange(value_, JS_UNDEFINED); }

 private:
  JSContext* context_ = nullptr;
  JSValue value_ = JS_UNDEFINED;
};

}  // namespace hone::script
