#include "support/shared_library.hpp"

#include <dlfcn.h>

#include "support/error.hpp"

namespace hone {
namespace {

void* loaded(void* address) {
  if (address != nullptr) return address;
  throw Error(ErrorCode::missing_tool, dlerror(), "this copy of hone is incomplete: install it again");
}

}  // namespace

SharedLibrary::SharedLibrary(const char* name) : handle_(loaded(dlopen(name, RTLD_LAZY | RTLD_LOCAL))) {}

void* SharedLibrary::symbol(const char* name) const {
  return loaded(dlsym(handle_, name));
}

}  // namespace hone
