#include "gateway/graphql_endpoint.hpp"

#include "gateway/graphql_planner.hpp"
#include "support/format.hpp"

namespace hone::gateway {
namespace {

// The calls of one request: a query's all at once, and a mutation's one after another.
class Execution : public std::enable_shared_from_this<Execution> {
 public:
  Execution(Dispatcher& dispatcher, ViewPointer view, std::shared_ptr<const Plan> plan, Respond respond)
      : dispatcher_(dispatcher),
        view_(std::move(view)),
        plan_(std::move(plan)),
        respond_(std::move(respond)),
        results_(plan_->calls.size()) {}

  void start() {
    for (size_t index = 0; index < (plan_->is_serial ? 1 : results_.size()); ++index) call(index);
  }

 private:
  void call(size_t index) {
    const PlannedCall& planned = plan_->calls[index];
    dispatcher_.call(*view_, "graphql", planned.skill, {.action = planned.action, .params = planned.params},
                     std::bind_front(&Execution::receive, shared_from_this(), index));
  }

  void receive(size_t index, action::CallResult result) {
    results_[index] = std::move(result);
    if (++received_ == results_.size()) return respond_({.body = graphql_response(*plan_, results_)});
    if (plan_->is_serial) call(index + 1);
  }

  Dispatcher& dispatcher_;
  ViewPointer view_;
  std::shared_ptr<const Plan> plan_;
  Respond respond_;
  std::vector<action::CallResult> results_;
  size_t received_ = 0;
};

}  // namespace

GraphqlEndpoint::GraphqlEndpoint(EventLoop& loop, Dispatcher& dispatcher, Log& log)
    : dispatcher_(dispatcher), log_(log), planning_(loop) {}

GraphqlEndpoint::~GraphqlEndpoint() = default;

void GraphqlEndpoint::answer(const ViewPointer& view, std::string_view body, Respond respond) {
  std::string key = formatted("{} {}\n{}", view->catalogue.generation, view->catalogue.grants, body);
  for (const SmallCache<Plan>* cache : {&with_calls_, &without_calls_}) {
    if (const PlanPointer plan = cache->find(key)) return carry_out(view, plan, std::move(respond));
  }
  planning_.run([this, view, key = std::move(key), respond = std::move(respond)]() mutable -> Task {
    if (!planner_) planner_ = std::make_unique<GraphqlPlanner>();
    const std::string_view request = std::string_view(key).substr(key.find('\n') + 1);
    const auto plan = std::make_shared<const Plan>(planner_->plan(view->catalogue, request));
    return [this, view, plan, clashes = planner_->take_clashes(), key = std::move(key),
            respond = std::move(respond)] {
      for (const std::string& clash : clashes) log_.event("warn", "problem", clash);
      if (plan->status == 200)
        (plan->calls.empty() ? without_calls_ : with_calls_).add(key, plan, plan->bytes);
      carry_out(view, plan, respond);
    };
  });
}

void GraphqlEndpoint::carry_out(const ViewPointer& view, const PlanPointer& plan, Respond respond) {
  if (plan->calls.empty()) return respond({.status = plan->status, .body = plan->response});
  std::make_shared<Execution>(dispatcher_, view, plan, std::move(respond))->start();
}

}  // namespace hone::gateway
