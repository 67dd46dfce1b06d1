#pragma once

#include <curl/curl.h>

#include "support/shared_library.hpp"

namespace hone {

// For url.cpp and http.cpp alone.
struct Libcurl {
  SharedLibrary library{"libcurl.so.4"};
  LIBRARY_FUNCTION(curl_, easy_init);
  LIBRARY_FUNCTION(curl_, easy_cleanup);
  LIBRARY_FUNCTION(curl_, easy_reset);
  LIBRARY_FUNCTION(curl_, easy_setopt);
  LIBRARY_FUNCTION(curl_, easy_perform);
  LIBRARY_FUNCTION(curl_, easy_getinfo);
  LIBRARY_FUNCTION(curl_, easy_strerror);
  LIBRARY_FUNCTION(curl_, slist_append);
  LIBRARY_FUNCTION(curl_, slist_free_all);
  LIBRARY_FUNCTION(curl_, url);
  LIBRARY_FUNCTION(curl_, url_cleanup);
  LIBRARY_FUNCTION(curl_, url_set);
  LIBRARY_FUNCTION(curl_, url_get);
  LIBRARY_FUNCTION(curl_, url_strerror);
  LIBRARY_FUNCTION(curl_, free);
};

inline const Libcurl& libcurl() {
  static const Libcurl functions;
  return functions;
}

}  // namespace hone
