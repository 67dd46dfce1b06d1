#pragma once

namespace hone {

// A library that is opened on first use and stays open, so that only the commands that need it pay for it.
class SharedLibrary {
 public:
  explicit SharedLibrary(const char* name);

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }

 private:
  void* symbol(const char* name) const;

  void* handle_;
};

}  // namespace hone
