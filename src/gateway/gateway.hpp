#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "gateway/dispatcher.hpp"
#include "gateway/library.hpp"
#include "mcp/server.hpp"

namespace hone::gateway {

// What serving is made of, whether over HTTP or on stdio.
class Gateway {
 public:
  // Loads the skills, or throws an Error.
  Gateway(std::span<const std::string> operands, bool is_compact,
          std::function<void(std::string_view)> write_log);

  EventLoop& loop() { return loop_; }
  Log& log() { return log_; }
  Dispatcher& dispatcher() { return dispatcher_; }
  const Catalogue& catalogue() const { return *catalogue_; }

  // Both are made on first use, and last until the skills or the caller's token change.
  ViewPointer view_for(const std::shared_ptr<const Caller>& caller);
  const mcp::Server& mcp_server_for(const std::shared_ptr<const Caller>& caller);

  // From now on edits are loaded, and `changed` is called after each.
  void follow_edits(Task changed);
  // Runs the loop. A fault in one request is logged, and stops nothing else.
  void run_until(const std::function<bool()>& is_done);

 private:
  struct Visitor {
    ViewPointer view;
    std::optional<mcp::Server> mcp_server;
  };

  Visitor& visitor(const std::shared_ptr<const Caller>& caller);
  void await_edit();
  void adopt(CataloguePointer catalogue);
  void report_problems(std::span<const Problem> known);

  bool is_compact_;
  EventLoop loop_;
  Log log_;
  Dispatcher dispatcher_;
  Library library_;  // For `reloading_` alone, once edits are followed.
  CataloguePointer catalogue_;
  std::map<std::string, Visitor> visitors_;
  Task changed_;
  Background reloading_;
  Background reading_;
};

// As in "22 skills with 526 actions".
std::string summary_of(const Catalogue& catalogue);

}  // namespace hone::gateway
