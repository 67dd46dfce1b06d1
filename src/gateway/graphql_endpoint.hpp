#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "gateway/dispatcher.hpp"
#include "gateway/graphql_plan.hpp"
#include "gateway/http.hpp"
#include "gateway/small_cache.hpp"

namespace hone::gateway {

class GraphqlPlanner;

// Plans are made on a thread of their own, as a large schema takes a while, and kept for requests that recur.
class GraphqlEndpoint {
 public:
  GraphqlEndpoint(EventLoop& loop, Dispatcher& dispatcher, Log& log);
  GraphqlEndpoint(const GraphqlEndpoint&) = delete;
  GraphqlEndpoint& operator=(const GraphqlEndpoint&) = delete;
  ~GraphqlEndpoint();

  void answer(const ViewPointer& view, std::string_view body, Respond respond);

 private:
  using PlanPointer = std::shared_ptr<const Plan>;

  void carry_out(const ViewPointer& view, const PlanPointer& plan, Respond respond);

  Dispatcher& dispatcher_;
  Log& log_;
  // Apart, so that a stream of calls does not push out an introspection, which is far dearer to make.
  SmallCache<Plan> with_calls_{1'000'000};
  SmallCache<Plan> without_calls_{16'000'000};
  std::unique_ptr<GraphqlPlanner> planner_;  // For `planning_` alone.
  Background planning_;
};

}  // namespace hone::gateway
