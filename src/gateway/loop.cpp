#include "gateway/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include "support/interrupt.hpp"

namespace hone::gateway {
namespace {

namespace asio = boost::asio;

// Asio would close it.
struct BorrowedDescriptor : asio::posix::stream_descriptor {
  using basic_stream_descriptor::basic_stream_descriptor;
  ~BorrowedDescriptor() { release(); }
};

Task outcome_of(const Background::Job& job) try { return job(); } catch (const Interrupted&) {
  return {};  // The loop has heard of it too.
} catch (...) {
  return [failure = std::current_exception()] { std::rethrow_exception(failure); };
}

}  // namespace

void EventLoop::post(Task task) {
  asio::post(*context_, std::move(task));
}

void EventLoop::when_readable(int descriptor, Task task) {
  auto source = std::make_unique<BorrowedDescriptor>(*context_, descriptor);
  BorrowedDescriptor& waiting = *source;
  // Waiting fails for a regular file, which is always readable.
  waiting.async_wait(BorrowedDescriptor::wait_read,
                     [source = std::move(source), task = std::move(task)](auto /*error*/) mutable {
                       source.reset();
                       task();
                     });
}

void EventLoop::run_until(const std::function<bool()>& is_done) {
  const auto keeps_waiting = asio::make_work_guard(*context_);
  context_->restart();
  while (!is_done()) context_->run_one();
}

void Background::run(Job job) {
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  has_jobs_.notify_one();
}

void Background::work(const std::stop_token& stop) {
  for (std::unique_lock lock(mutex_); has_jobs_.wait(lock, stop, [this] { return !jobs_.empty(); });
       lock.lock()) {
    std::vector<Job> jobs = std::exchange(jobs_, {});
    lock.unlock();
    for (Job& job : jobs) {
      Task then = outcome_of(job);
      // The job goes back too, as what it holds may only be released on the loop.
      loop_.post([job = std::move(job), then = std::move(then)] {
        if (then) then();
      });
    }
  }
}

}  // namespace hone::gateway
