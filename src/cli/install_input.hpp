#pragma once

#include "cli/command.hpp"
#include "install/fetch.hpp"
#include "install/offers.hpp"

// Flags and questions that the commands for installing share.
namespace hone::cli {

Flag global_flag();
Flag project_flag();
Flag agent_flag(std::string_view help);
Flag skill_flag(std::string_view help);
Flag yes_flag();
Flag force_flag();
Flag dry_run_flag();
Flag offline_flag();
Flag accept_risk_flag();
Flag full_depth_flag();

// Throws if both scopes were asked for.
bool is_global(const Arguments& arguments);
bool may_ask(const Arguments& arguments, const Console& console);
install::FetchOptions fetch_options(const Arguments& arguments);

// Writes to stderr. Progress shows only on a terminal.
install::Observer console_observer(Console& console);

// A source that the user named, fetched and searched.
struct OpenSource {
  install::Source source;
  std::unique_ptr<install::Snapshot> snapshot;
  std::vector<install::Offer> offers;
  std::vector<std::string> named;  // The skills asked for, with --skill or in the source.

  // Those that are not internal.
  std::vector<install::Offer> public_offers() const;
};

// Throws if it has no skills.
OpenSource open_source(const Arguments& arguments, install::Fetcher& fetcher);

}  // namespace hone::cli
