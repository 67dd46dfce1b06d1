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

// In a struct whose first member is a SharedLibrary named `library`: the function PREFIX NAME, as the member
// NAME. The symbol is spelt after macros are expanded, since ICU's add a version to it.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a name.
#define LIBRARY_FUNCTION(prefix, name) \
  decltype(prefix##name)* name = library.function<decltype(prefix##name)>(LIBRARY_SYMBOL(prefix##name))
// NOLINTEND(bugprone-macro-parentheses)
#define LIBRARY_SYMBOL(function) LIBRARY_SYMBOL_TEXT(function)
#define LIBRARY_SYMBOL_TEXT(function) #function
