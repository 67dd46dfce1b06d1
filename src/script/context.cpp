#include "script/context.hpp"

#include <algorithm>
#include <array>

#include "support/embedded.hpp"

namespace hone::script {
namespace {

constexpr size_t most_parameters = 8;

template <class Pointer>
Pointer* created(Pointer* pointer) {
  if (pointer == nullptr) throw std::bad_alloc();
  return pointer;
}

}  // namespace

Context::Context()
    : runtime_(created(JS_NewRuntime2(&Heap::functions, &heap_)), JS_FreeRuntime),
      context_(created(JS_NewContext(runtime_.get())), JS_FreeContext) {
  JS_SetContextOpaque(context(), this);
  JS_SetInterruptHandler(runtime_.get(), on_interrupt, this);
  JS_SetHostPromiseRejectionTracker(runtime_.get(), on_rejection, this);
}

Context::~Context() = default;

Value Context::read(std::string_view bytecode) const {
  return {context(), JS_ReadObject(context(), reinterpret_cast<const uint8_t*>(bytecode.data()),
                                   bytecode.size(), JS_READ_OBJ_BYTECODE)};
}

Value Context::run(std::string_view bytecode) {
  return {context(), JS_EvalFunction(context(), read(bytecode).release())};
}

Value Context::load_library(std::string_view name, const Value& host) {
  return run(embedded_file(std::string("bytecode/").append(name))).call({object(), host});
}

Value Context::import(const char* name) {
  return {context(), JS_LoadModule(context(), "", name)};
}

void Context::set_module_source(ModuleSource source) {
  module_source_ = std::move(source);
  JS_SetModuleLoaderFunc(runtime_.get(), nullptr, on_import, this);
}

void Context::run_jobs() {
  JSContext* owner = nullptr;
  for (int status = 1; status != 0;) {
    status = JS_ExecutePendingJob(runtime_.get(), &owner);
    if (status < 0) throw Value(owner, JS_GetException(owner)).as_exception();
  }
}

std::vector<Value> Context::take_rejections() {
  std::vector<Value> reasons;
  for (Rejection& rejection : std::exchange(rejections_, {})) reasons.push_back(std::move(rejection.reason));
  return reasons;
}

void Context::allow(const Allowance& allowance) {
  deadline_ = std::chrono::steady_clock::now() + allowance.time;
  is_late_ = false;
  heap_.limit_to(heap_.used() + allowance.more_bytes);
}

Overrun Context::overrun() const {
  if (heap_.has_refused()) return Overrun::memory;
  return is_late_ ? Overrun::time : Overrun::none;
}

Value Context::string(std::string_view text) const {
  return {context(), JS_NewStringLen(context(), text.empty() ? "" : text.data(), text.size())};
}

Value Context::array_buffer(std::string_view bytes) const {
  return {context(),
          JS_NewArrayBufferCopy(context(), reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size())};
}

Value Context::parse_json(const std::string& text) const {
  return {context(), JS_ParseJSON(context(), text.c_str(), text.size(), "JSON")};
}

Value Context::function(size_t argument_count, Function body) {
  if (argument_count > most_parameters) throw std::length_error("too many parameters for a script");
  functions_.emplace_back(argument_count, std::move(body));
  return {context(), JS_NewCFunctionMagic(context(), on_call, "", static_cast<int>(argument_count),
                                          JS_CFUNC_generic_magic, static_cast<int>(functions_.size() - 1))};
}

int Context::on_interrupt(JSRuntime* /*runtime*/, void* self) {
  Context& owner = *static_cast<Context*>(self);
  if (owner.heartbeat_) owner.heartbeat_();
  owner.is_late_ = std::chrono::steady_clock::now() > owner.deadline_;
  return owner.overrun() == Overrun::none ? 0 : 1;
}

void Context::on_rejection(JSContext* context, JSValueConst promise, JSValueConst reason, int is_handled,
                           void* self) {
  std::vector<Rejection>& rejections = static_cast<Context*>(self)->rejections_;
  if (is_handled == 0) {
    rejections.push_back({.promise = {context, JS_DupValue(context, promise)},
                          .reason = {context, JS_DupValue(context, reason)}});
    return;
  }
  std::erase_if(rejections, [&](const Rejection& rejection) {
    return JS_VALUE_GET_PTR(rejection.promise.raw()) == JS_VALUE_GET_PTR(promise);
  });
}

JSModuleDef* Context::on_import(JSContext* context, const char* name, void* self) {
  const Context& owner = *static_cast<Context*>(self);
  try {
    // The context keeps a reference of its own to each module.
    const Value module = owner.read(owner.module_source_(name));
    if (JS_VALUE_GET_TAG(module.raw()) != JS_TAG_MODULE) throw std::invalid_argument("this is not a module");
    return static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.raw()));
  } catch (const std::exception& error) {
    JS_ThrowReferenceError(context, "%s", error.what());
    return nullptr;
  }
}

// QuickJS pads `values` with undefined, up to the function's length.
JSValue Context::on_call(JSContext* context, JSValueConst /*receiver*/, int /*count*/, JSValueConst* values,
                         int index) {
  const auto& [count, body] =
      static_cast<Context*>(JS_GetContextOpaque(context))->functions_[static_cast<size_t>(index)];
  try {
    std::array<Value, most_parameters> arguments;
    for (size_t at = 0; at < count; ++at) arguments[at] = {context, JS_DupValue(context, values[at])};
    return body({arguments.data(), count}).release();
  } catch (const std::exception& error) {
    return JS_ThrowTypeError(context, "%s", error.what());
  }
}

}  // namespace hone::script
