#include "support/database.hpp"

#include <sqlite3.h>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/shared_library.hpp"

namespace hone {
namespace {

constexpr int busy_milliseconds = 30'000;

struct Libsqlite {
  SharedLibrary library{"libsqlite3.so.0"};
  LIBRARY_FUNCTION(sqlite3_, open);
  LIBRARY_FUNCTION(sqlite3_, close);
  LIBRARY_FUNCTION(sqlite3_, busy_timeout);
  LIBRARY_FUNCTION(sqlite3_, errmsg);
  LIBRARY_FUNCTION(sqlite3_, prepare_v2);
  LIBRARY_FUNCTION(sqlite3_, finalize);
  LIBRARY_FUNCTION(sqlite3_, bind_text64);
  LIBRARY_FUNCTION(sqlite3_, step);
  LIBRARY_FUNCTION(sqlite3_, column_count);
  LIBRARY_FUNCTION(sqlite3_, column_blob);
  LIBRARY_FUNCTION(sqlite3_, column_bytes);
};

const Libsqlite& sqlite() {
  static const Libsqlite functions;
  return functions;
}

Database::Row read_row(sqlite3_stmt* statement) {
  Database::Row row;
  for (int column = 0; column < sqlite().column_count(statement); ++column) {
    const auto* bytes = static_cast<const char*>(sqlite().column_blob(statement, column));
    row.emplace_back(bytes, bytes + sqlite().column_bytes(statement, column));
  }
  return row;
}

}  // namespace

Database::Database(const Path& path) : path_(path) {
  sqlite3* opened = nullptr;
  const int result = sqlite().open(path.c_str(), &opened);
  connection_.reset(opened, sqlite().close);
  if (result != SQLITE_OK) fail();
  sqlite().busy_timeout(opened, busy_milliseconds);
}

std::vector<Database::Row> Database::run(std::string_view statement,
                                         std::initializer_list<std::string_view> values) {
  sqlite3_stmt* prepared = nullptr;
  sqlite().prepare_v2(connection_.get(), statement.data(), static_cast<int>(statement.size()), &prepared,
                      nullptr);
  if (prepared == nullptr) fail();
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(prepared, sqlite().finalize);
  for (int position = 1; const std::string_view value : values) {
    const char* bytes = value.empty() ? "" : value.data();  // A null pointer would bind NULL.
    if (sqlite().bind_text64(prepared, position++, bytes, value.size(), nullptr, SQLITE_UTF8) != SQLITE_OK)
      fail();
  }
  std::vector<Row> rows;
  for (int result = sqlite().step(prepared); result != SQLITE_DONE; result = sqlite().step(prepared)) {
    if (result != SQLITE_ROW) fail();
    rows.push_back(read_row(prepared));
  }
  return rows;
}

void Database::fail() const {
  throw Error(ErrorCode::io,
              formatted("cannot use {}: {}", display(path_), sqlite().errmsg(connection_.get())));
}

}  // namespace hone
