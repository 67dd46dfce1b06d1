#include "improve/service.hpp"

#include "eval/run/home.hpp"
#include "improve/checks.hpp"
#include "improve/order.hpp"
#include "improve/page.hpp"
#include "improve/results.hpp"
#include "improve/tool_list.hpp"
#include "mcp/stdio_server.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::improve {
namespace {

using namespace std::chrono_literals;
using Arguments = nlohmann::json;

// What a tool answers. One about a job may first wait for it, while other calls are served.
struct Answer {
  std::function<Json()> document;
  std::function<bool()> is_ready = [] { return true; };
};

JobOrder order_of(Arguments arguments, JobKind kind) {
  if (is_true_at(arguments, "holdout")) kind = JobKind::holdout;
  for (const char* name : {"idempotencyKey", "dryRun", "waitSeconds", "holdout"}) arguments.erase(name);
  // Every switch is off unless it is given, so both ways to say that make one order.
  std::erase_if(arguments.get_ref<Arguments::object_t&>(),
                [](const auto& entry) { return entry.second == Arguments(false); });
  return {kind, std::move(arguments)};
}

class Service {
 public:
  Service(const Project& project, const std::optional<Launch>& worker)
      : project_(project),
        jobs_(project.jobs_folder(), worker.value_or(Launch())),
        may_execute_(worker.has_value()) {}

  void serve() {
    std::vector<mcp::Tool> described;
    for (const Tool& tool : tools) described.push_back(described_tool(tool.name));
    const auto call = [this](size_t index, const Json& given, mcp::FinishCall finish) {
      const Tool& tool = tools[index];
      attempt(finish, [&] {
        waiting_.push_back({(this->*tool.answer)(checked_arguments(tool.name, given)), finish});
      });
      answer_those_ready();
    };
    mcp::serve_stdio(mcp::Server({.instructions = server_instructions()}, described, call),
                     [this] { return answer_those_ready(); });
  }

 private:
  struct Tool {
    std::string_view name;
    Answer (Service::*answer)(const Arguments&) const;
  };
  struct Call {
    Answer answer;
    mcp::FinishCall finish;
  };

  // False if it failed, and the call has been told so.
  static bool attempt(const mcp::FinishCall& finish, const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      finish(mcp::failure_of(error));
    } catch (const std::exception& error) {
      finish({.text = error.what(), .is_error = true});
    }
    return false;
  }

  // Whether any call is still waiting.
  bool answer_those_ready() {
    std::erase_if(waiting_, [&](const Call& call) {
      bool is_ready = false;
      const bool is_sound = attempt(call.finish, [&] {
        is_ready = call.answer.is_ready();
        if (!is_ready) return;
        Json document = call.answer.document();
        const bool is_error = document.contains("error");
        call.finish({.text = compact_text(std::move(document)), .is_error = is_error});
      });
      return is_ready || !is_sound;
    });
    return !waiting_.empty();
  }

  Job job_named(const Arguments& arguments) const {
    const std::string id = text_at(arguments, "runId");
    if (std::optional<Job> job = find_job(project_.jobs_folder(), id)) return *job;
    throw Error(ErrorCode::not_found, formatted("this workspace has no run `{}`", shortened(id)),
                "skilled_status with no runId lists them");
  }

  Job start_job(const Arguments& arguments, JobKind kind) const {
    if (!may_execute_) {
      throw Error(ErrorCode::usage, "execution is disabled: this server may start no engine and no script",
                  "ask the user to add --allow-execution to its command");
    }
    const JobOrder order = order_of(arguments, kind);
    return jobs_.start(arguments.value("idempotencyKey", eval::new_id()), order,
                       [&] { prepare(project_, order); });
  }

  // A job that is starting has yet to read the skill, which the agent must not edit until then.
  Answer status_after(const Job& job, std::chrono::seconds patience) const {
    return {[this, job] { return status_of_job(job, project_); },
            [job, deadline = deadline_in(patience), start_deadline = deadline_in(20s)] {
              const JobState state = job.state();
              return state.has_ended() || (has_passed(deadline) && (state.status != JobStatus::starting ||
                                                                    has_passed(start_deadline)));
            }};
  }

  static std::chrono::seconds patience_of(const Arguments& arguments) {
    return std::chrono::seconds(count_at(arguments, "waitSeconds"));
  }

  template <Json (*Check)(const Project&, const Arguments&)>
  Answer check(const Arguments& arguments) const {
    return {[this, arguments] { return Check(project_, arguments); }};
  }

  Answer run(const Arguments& arguments) const {
    if (arguments.value("dryRun", true))
      return {[this, arguments] { return dry_run(project_, order_of(arguments, JobKind::run)); }};
    const Job job = start_job(arguments, JobKind::run);
    return {[this, job] { return results_of_job(job, project_, Arguments::object()); },
            [job] { return job.state().status >= JobStatus::unresponsive; }};
  }

  Answer start(const Arguments& arguments) const {
    return status_after(start_job(arguments, JobKind::run), patience_of(arguments));
  }
  Answer gate(const Arguments& arguments) const {
    return status_after(start_job(arguments, JobKind::gate), patience_of(arguments));
  }

  Answer status(const Arguments& arguments) const {
    if (arguments.contains("runId")) return status_after(job_named(arguments), patience_of(arguments));
    return {[this, arguments] {
      const std::vector<Job> jobs = jobs_.all();
      Json document = Json::object();
      add_page(document, "runs", jobs.size(), arguments,
               [&](size_t index) { return status_of_job(jobs[index], project_); });
      return document;
    }};
  }

  Answer results(const Arguments& arguments) const {
    return {[this, arguments] { return results_of_job(job_named(arguments), project_, arguments); }};
  }

  // It needs no leave, since it starts nothing.
  Answer cancel(const Arguments& arguments) const {
    const Job job = job_named(arguments);
    job.cancel();
    return status_after(job, 25s);
  }

  static constexpr Tool tools[] = {{"skilled_validate_skill", &Service::check<validate_skill>},
                                   {"skilled_lint", &Service::check<lint_skills>},
                                   {"skilled_validate", &Service::check<validate_suite>},
                                   {"skilled_run", &Service::run},
                                   {"skilled_start", &Service::start},
                                   {"skilled_gate", &Service::gate},
                                   {"skilled_status", &Service::status},
                                   {"skilled_results", &Service::results},
                                   {"skilled_compare", &Service::check<compare_runs>},
                                   {"skilled_cancel", &Service::cancel}};

  const Project& project_;
  Jobs jobs_;
  bool may_execute_;
  std::vector<Call> waiting_;
};

}  // namespace

void serve(const Project& project, const std::optional<Launch>& worker) {
  Service(project, worker).serve();
}

}  // namespace hone::improve
