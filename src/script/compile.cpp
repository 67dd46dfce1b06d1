#include "script/context.hpp"

namespace hone::script {
namespace {

// QuickJS resolves a module's imports as it compiles it, but keeps only their names.
JSModuleDef* empty_module(JSContext* context, const char* name, void* /*unused*/) {
  return JS_NewCModule(context, name, [](JSContext*, JSModuleDef*) { return 0; });
}

}  // namespace

std::string compile(const Source& source) {
  const std::unique_ptr<JSRuntime, decltype(&JS_FreeRuntime)> runtime(JS_NewRuntime(), JS_FreeRuntime);
  if (!runtime) throw std::bad_alloc();
  const std::unique_ptr<JSContext, decltype(&JS_FreeContext)> context(JS_NewContext(runtime.get()),
                                                                      JS_FreeContext);
  if (!context) throw std::bad_alloc();
  JS_SetStripInfo(runtime.get(), source.keeps_text ? 0 : JS_STRIP_SOURCE);
  JS_SetModuleLoaderFunc(runtime.get(), nullptr, empty_module, nullptr);

  const int type = source.kind == SourceKind::module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
  const Value compiled(context.get(), JS_Eval(context.get(), source.code.c_str(), source.code.size(),
                                              source.name.c_str(), type | JS_EVAL_FLAG_COMPILE_ONLY));
  size_t size = 0;
  uint8_t* bytes = JS_WriteObject(context.get(), &size, compiled.raw(), JS_WRITE_OBJ_BYTECODE);
  if (bytes == nullptr) throw std::bad_alloc();
  std::string bytecode(reinterpret_cast<const char*>(bytes), size);
  js_free(context.get(), bytes);
  return bytecode;
}

}  // namespace hone::script
