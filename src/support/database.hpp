#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/paths.hpp"

struct sqlite3;

namespace hone {

// A SQLite file. Values go in and come out as bytes. Every failure is an Error.
class Database {
 public:
  using Row = std::vector<std::string>;

  explicit Database(const Path& path);

  // One statement, with a value for each `?`.
  std::vector<Row> run(std::string_view statement, std::initializer_list<std::string_view> values = {});

 private:
  [[noreturn]] void fail() const;

  Path path_;
  std::shared_ptr<sqlite3> connection_;
};

}  // namespace hone
