#include "gateway/gateway.hpp"

#include "gateway/mcp_server.hpp"
#include "support/format.hpp"

namespace hone::gateway {

Gateway::Gateway(std::span<const std::string> operands, bool is_compact,
                 std::function<void(std::string_view)> write_log)
    : is_compact_(is_compact),
      log_(loop_, std::move(write_log)),
      dispatcher_(loop_, log_),
      library_(operands),
      catalogue_(library_.catalogue()),
      reloading_(loop_),
      reading_(loop_) {
  report_problems({});
}

Gateway::Visitor& Gateway::visitor(const std::shared_ptr<const Caller>& caller) {
  Visitor& found = visitors_[caller->name];
  if (!found.view || found.view->caller != caller)
    found = {.view = std::make_shared<const View>(
                 View{.caller = caller, .catalogue = part_for(*caller, *catalogue_)})};
  return found;
}

ViewPointer Gateway::view_for(const std::shared_ptr<const Caller>& caller) {
  return visitor(caller).view;
}

const mcp::Server& Gateway::mcp_server_for(const std::shared_ptr<const Caller>& caller) {
  Visitor& found = visitor(caller);
  if (!found.mcp_server) found.mcp_server = make_mcp_server(found.view, dispatcher_, reading_, is_compact_);
  return *found.mcp_server;
}

void Gateway::follow_edits(Task changed) {
  changed_ = std::move(changed);
  await_edit();
}

void Gateway::await_edit() {
  const auto reload = [this]() -> Task {
    // Whatever comes of this edit, the next is waited for.
    loop_.post([this] { await_edit(); });
    if (!library_.refresh()) return {};
    return [this, catalogue = library_.catalogue()] { adopt(catalogue); };
  };
  loop_.when_readable(library_.descriptor(), [this, reload] { reloading_.run(reload); });
}

void Gateway::adopt(CataloguePointer catalogue) {
  const CataloguePointer before = std::exchange(catalogue_, std::move(catalogue));
  visitors_.clear();
  report_problems(before->problems);
  log_.event("info", "reload", "serving " + summary_of(*catalogue_));
  changed_();
}

void Gateway::report_problems(std::span<const Problem> known) {
  for (const Problem& problem : catalogue_->problems) {
    if (std::ranges::find(known, problem) == known.end()) log_.event("warn", "problem", problem.message);
  }
}

void Gateway::run_until(const std::function<bool()>& is_done) {
  while (!is_done()) {
    try {
      loop_.run_until(is_done);
    } catch (const std::exception& error) {
      log_.event("error", "fault", error.what());
    }
  }
  log_.flush();
}

std::string summary_of(const Catalogue& catalogue) {
  size_t actions = 0;
  for (const ServedSkill& skill : catalogue.skills) actions += skill.actions.size();
  return formatted("{} with {}", counted(catalogue.skills.size(), "skill"), counted(actions, "action"));
}

}  // namespace hone::gateway
