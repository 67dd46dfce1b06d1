#include <poll.h>
#include <sys/inotify.h>

#include <array>
#include <cerrno>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/watcher.hpp"

namespace hone {
namespace {

// Not IN_MODIFY: a file is worth reading once its writer has closed it.
constexpr uint32_t watched_events = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB |
                                    IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK;

// A finished write needs next to no pause. After a removal or creation, the editor's next step is on its way.
constexpr int pause_after_write = 1;
constexpr int pause_after_other = 30;
constexpr auto longest_burst = std::chrono::milliseconds(500);

Error out_of_watches(const char* setting) {
  return {ErrorCode::io, "the system allows no more file watches",
          std::string("close other watchers, or raise fs.inotify.") + setting + " with sysctl"};
}

}  // namespace

Watcher::Watcher() : descriptor_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {
  if (!descriptor_) throw out_of_watches("max_user_instances");
}

bool Watcher::watch(const Path& folder) {
  const int id = inotify_add_watch(descriptor_.get(), folder.c_str(), watched_events);
  if (id < 0 && errno == ENOSPC) throw out_of_watches("max_user_watches");
  return id >= 0 && folders_.insert_or_assign(id, folder).second;
}

Changes Watcher::wait(std::optional<std::chrono::milliseconds> timeout) {
  Changes changes;
  std::optional<int> pause = read_changes(changes, timeout ? static_cast<int>(timeout->count()) : -1);
  const auto deadline = std::chrono::steady_clock::now() + longest_burst;
  while (pause && std::chrono::steady_clock::now() < deadline) pause = read_changes(changes, *pause);
  return changes;
}

std::optional<int> Watcher::read_changes(Changes& changes, int milliseconds) {
  std::array<pollfd, 2> sources = {
      {{.fd = descriptor_.get(), .events = POLLIN}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
  poll(sources.data(), sources.size(), milliseconds);
  throw_if_interrupted();

  alignas(inotify_event) std::array<char, 65536> buffer;
  const ssize_t size = read(descriptor_.get(), buffer.data(), buffer.size());
  std::optional<int> pause;
  for (ssize_t offset = 0; offset < size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + offset);
    offset += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    pause = (event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB)) != 0 ? pause_after_write
                                                                            : pause_after_other;
    if ((event->mask & IN_Q_OVERFLOW) != 0) changes.overflowed = true;
    const auto folder = folders_.find(event->wd);
    if (folder == folders_.end()) continue;
    changes.paths.push_back(event->len > 0 ? folder->second / event->name : folder->second);
    if ((event->mask & IN_IGNORED) != 0) folders_.erase(folder);
  }
  return pause;
}

}  // namespace hone
