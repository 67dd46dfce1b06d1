#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "script/heap.hpp"
#include "script/value.hpp"

// QuickJS. A Context has the language and nothing else: no files, timers, console or URL.
namespace hone::script {

enum class SourceKind : uint8_t { script, module };

struct Source {
  std::string name;  // For stack traces, and the name by which a module is imported.
  std::string code;
  SourceKind kind = SourceKind::script;
  bool keeps_text = false;  // For Function.prototype.toString, at several times the size.
};

// Runs nothing. The bytecode suits only this build of hone, and QuickJS trusts it: a stranger's belongs in a
// confined process.
std::string compile(const Source& source);

// What scripts may spend from now on.
struct Allowance {
  std::chrono::nanoseconds time = std::chrono::years(1);
  size_t more_bytes = size_t{1} << 40U;
};

enum class Overrun : uint8_t { none, time, memory };

// Arguments that the caller left out are undefined. A std::exception becomes a TypeError.
using Function = std::function<Value(std::span<const Value> arguments)>;

// Gives the bytecode of a module, or throws a std::exception that says why there is none.
using ModuleSource = std::function<std::string_view(std::string_view name)>;

// For the thread that made it.
class Context {
 public:
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  // The exports of a library that the build compiled (see cmake/bytecode.cmake), in whose code `host` is a
  // free variable.
  Value load_library(std::string_view name, const Value& host = {});
  // The value of a script.
  Value run(std::string_view bytecode);
  // Starts a module, and returns a promise of its exports.
  Value import(const char* name);
  void set_module_source(ModuleSource source);

  // Runs the reactions of promises until there are none.
  void run_jobs();
  // The reasons of promises that were rejected, and that have no handler yet.
  std::vector<Value> take_rejections();

  // Past either limit, scripts are stopped with an Exception that they cannot catch, until the next allow().
  void allow(const Allowance& allowance);
  Overrun overrun() const;
  // It is called every few thousand steps of a script, and must neither throw nor use the Context.
  void set_heartbeat(std::function<void()> heartbeat) { heartbeat_ = std::move(heartbeat); }
  // It is called once if a script takes so much memory that the process may die, with the same duties.
  void set_last_warning(std::function<void()> warning) { heap_.set_last_warning(std::move(warning)); }
  size_t memory_used() const { return heap_.used(); }

  Value global() const { return {context(), JS_GetGlobalObject(context())}; }
  Value object() const { return {context(), JS_NewObject(context())}; }
  Value boolean(bool truth) const { return {context(), JS_NewBool(context(), truth ? 1 : 0)}; }
  Value number(double number) const { return {context(), JS_NewFloat64(context(), number)}; }
  // From UTF-8.
  Value string(std::string_view text) const;
  Value array_buffer(std::string_view bytes) const;
  Value parse_json(const std::string& text) const;
  Value function(size_t argument_count, Function body);

 private:
  struct Rejection {
    Value promise;
    Value reason;
  };

  JSContext* context() const { return context_.get(); }
  Value read(std::string_view bytecode) const;

  static int on_interrupt(JSRuntime* runtime, void* self);
  static void on_rejection(JSContext* context, JSValueConst promise, JSValueConst reason, int is_handled,
                           void* self);
  static JSModuleDef* on_import(JSContext* context, const char* name, void* self);
  static JSValue on_call(JSContext* context, JSValueConst receiver, int count, JSValueConst* values,
                         int index);

  Heap heap_;
  std::unique_ptr<JSRuntime, decltype(&JS_FreeRuntime)> runtime_;
  std::unique_ptr<JSContext, decltype(&JS_FreeContext)> context_;
  std::deque<std::pair<size_t, Function>> functions_;
  ModuleSource module_source_;
  std::function<void()> heartbeat_;
  std::vector<Rejection> rejections_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  bool is_late_ = false;
};

}  // namespace hone::script
