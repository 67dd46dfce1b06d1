#pragma once

#include <string_view>

#include "gateway/catalogue.hpp"
#include "gateway/graphql_plan.hpp"
#include "script/context.hpp"

namespace hone::gateway {

// graphql-js, in QuickJS. It blocks, and is for the thread that made it.
class GraphqlPlanner {
 public:
  GraphqlPlanner();

  // A request that is refused has a plan too, with no calls.
  Plan plan(const Catalogue& catalogue, std::string_view request);

  // Names that clashed in the schemas that were built since this was last asked.
  std::vector<std::string> take_clashes() { return std::exchange(clashes_, {}); }

 private:
  script::Context context_;
  script::Value plan_;
  const Catalogue* catalogue_ = nullptr;
  std::vector<std::string> clashes_;
};

}  // namespace hone::gateway
