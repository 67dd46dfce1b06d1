#include "improve/job.hpp"

#include <fcntl.h>

#include <cerrno>
#include <csignal>

#include "eval/trial/store.hpp"
#include "support/file_lock.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/sha256.hpp"

namespace hone::improve {
namespace {

constexpr int job_format = 1;
constexpr size_t id_length = 16;
constexpr size_t most_running = 4;
constexpr int64_t most_silent_seconds = 30;

constexpr const char* order_name = "order.json";
constexpr const char* state_name = "state.json";
constexpr const char* lock_name = "lock";
constexpr const char* cancel_name = "cancel";

Json read_job_file(const Path& file) {
  Json document = parse_ordered_json(read_file(file));
  if (value_at(document, "format") == job_format) return document;
  throw Error(ErrorCode::invalid_input,
              formatted("{} is damaged, or was written by a newer hone", file.native()),
              "update hone, or delete its folder");
}

template <class Kind, size_t Count>
Kind kind_named(const std::string_view (&names)[Count], std::string_view name) {
  return static_cast<Kind>(std::min<size_t>(std::ranges::find(names, name) - names, Count - 1));
}

// Unlike flock, such a lock can be asked about without being taken, and names its holder.
struct flock whole_file_lock() {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET};
}

}  // namespace

JobOrder Job::order() const {
  const Json saved = read_job_file(folder_ / order_name);
  return {kind_named<JobKind>(job_kind_names, view_at(saved, "kind")), value_at(saved, "arguments")};
}

JobState Job::saved_state() const {
  const Json saved = read_job_file(folder_ / state_name);
  return {.status = kind_named<JobStatus>(job_status_names, view_at(saved, "status")),
          .created = saved.value("created", int64_t{0}),
          .updated = saved.value("updated", int64_t{0}),
          .done = saved.value("done", size_t{0}),
          .planned = saved.value("planned", size_t{0}),
          .report = view_at(saved, "report"),
          .outcome = value_at(saved, "outcome")};
}

void Job::save(JobState state) const {
  eval::save_file(folder_ / state_name,
                  wire_text({{"format", job_format},
                             {"status", job_status_names[static_cast<size_t>(state.status)]},
                             {"created", state.created},
                             {"updated", std::time(nullptr)},
                             {"done", state.done},
                             {"planned", state.planned},
                             {"report", state.report.native()},
                             {"outcome", std::move(state.outcome)}}));
}

// Zero for one that lives in another container. A saved process id could have passed to another process.
std::optional<pid_t> Job::worker() const {
  const Descriptor file(open((folder_ / lock_name).c_str(), O_RDONLY | O_CLOEXEC));
  struct flock lock = whole_file_lock();
  if (!file || fcntl(file.get(), F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK) return std::nullopt;
  return lock.l_pid;
}

Descriptor Job::claim() const {
  Descriptor file(open((folder_ / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  struct flock lock = whole_file_lock();
  if (!file || fcntl(file.get(), F_SETLK, &lock) != 0) throw io_error("lock", folder_.native(), errno);
  return file;
}

JobState Job::state() const {
  // In this order, since a worker saves how it ended before it lets go.
  const bool is_alive = worker().has_value();
  JobState state = saved_state();
  if (state.has_ended()) return state;
  if (!is_alive) {
    state.status = is_cancelled() ? JobStatus::cancelled : JobStatus::interrupted;
  } else if (std::time(nullptr) - state.updated > most_silent_seconds) {
    state.status = JobStatus::unresponsive;
  }
  return state;
}

void Job::cancel() const {
  const JobState now = state();
  if (now.has_ended()) return;
  eval::save_file(folder_ / cancel_name, "");
  if (const pid_t id = worker().value_or(0); id > 0 && now.status == JobStatus::unresponsive)
    kill(id, SIGKILL);
}

bool Job::is_cancelled() const {
  return is_taken(folder_ / cancel_name);
}

Job Jobs::start(std::string_view key, const JobOrder& order, const std::function<void()>& check) const {
  create_folders(folder_);
  const FolderLock lock(folder_, FolderLock::Kind::exclusive);
  const std::string id = sha256(key).substr(0, id_length);
  if (const std::optional<Job> earlier = find_job(folder_, id)) {
    if (earlier->order() == order) return *earlier;
    throw Error(ErrorCode::in_the_way, "this idempotencyKey was used with different run arguments",
                "give the same arguments to find that run, or a new key to start another");
  }
  check();
  const auto is_running = [&](const FolderEntry& entry) {
    return Job(folder_ / entry.name).worker().has_value();
  };
  if (std::cmp_greater_equal(std::ranges::count_if(list_folder(folder_), is_running), most_running))
    throw Error(ErrorCode::limit, formatted("{} runs are going, which is the limit", most_running),
                "wait for one, or cancel one");

  const Job job(folder_ / id);
  create_folders(job.folder_);
  eval::save_file(job.folder_ / order_name,
                  wire_text({{"format", job_format},
                             {"kind", job_kind_names[static_cast<size_t>(order.kind)]},
                             {"arguments", order.arguments}}));
  launch(job);
  return job;
}

// The job exists once its worker has saved a state, so no server sees one that has no worker yet.
void Jobs::launch(const Job& job) const {
  Launch launch = worker_;
  launch.arguments.push_back(job.folder_);
  const Outcome outcome = Process(launch).wait(std::chrono::seconds(most_silent_seconds));
  if (!is_file(job.folder_ / state_name))
    throw Error(ErrorCode::io, formatted("the run could not be started: {}", trim(outcome.output)));
}

std::vector<Job> Jobs::all() const {
  std::vector<std::pair<int64_t, std::string>> ids;
  for (const FolderEntry& entry : is_folder(folder_) ? list_folder(folder_) : std::vector<FolderEntry>()) {
    if (find_job(folder_, entry.name))
      ids.emplace_back(status_of(folder_ / entry.name / order_name).changed, entry.name);
  }
  std::ranges::sort(ids, std::greater());
  std::vector<Job> jobs;
  for (const auto& [time, id] : ids) jobs.emplace_back(folder_ / id);
  return jobs;
}

std::optional<Job> find_job(const Path& jobs_folder, std::string_view id) {
  const bool is_id = id.size() == id_length && std::ranges::all_of(id, is_alphanumeric);
  return is_id && is_file(jobs_folder / id / state_name) ? std::optional(Job(jobs_folder / id))
                                                         : std::nullopt;
}

}  // namespace hone::improve
