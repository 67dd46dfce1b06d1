#pragma once

#include <string_view>

#include "gateway/catalogue.hpp"
#include "gateway/graphql_plan.hpp"
#include "gateway/small_cache.hpp"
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
  Plan read_plan(const script::Value& answer);
  std::shared_ptr<const Selection> selection_of(const std::string& text);

  script::Context context_;
  script::Value plan_;
  const Catalogue* catalogue_ = nullptr;
  std::vector<std::string> clashes_;
  // By their JSON. Requests that differ only in their variables share them.
  SmallCache<Selection> selections_{500'000};
};

}  // namespace hone::gateway
