#include "support/event_stream.hpp"

#include <charconv>
#include <utility>

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

void check_size(size_t size, size_t limit) {
  if (size > limit)
    throw Error(ErrorCode::invalid_input, formatted("a message is over the limit of {}", size_text(limit)));
}

}  // namespace

void LineReader::feed(std::string_view bytes) {
  for (size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
    check_size(pending_.size() + end, longest_);
    std::string line = std::exchange(pending_, {}).append(bytes.substr(0, end));
    if (line.ends_with('\r')) line.pop_back();
    listener_(line);
  }
  check_size(pending_.size() + bytes.size(), longest_);
  pending_ += bytes;
}

void LineReader::finish() {
  if (!pending_.empty()) feed("\n");
}

EventReader::EventReader(size_t largest, Listener listener)
    : largest_(largest),
      listener_(std::move(listener)),
      lines_(largest, [this](std::string_view line) { read_line(line); }) {}

void EventReader::read_line(std::string_view line) {
  if (line.empty()) {
    last_id_ = id_;
    const std::string name = std::exchange(name_, {});
    const std::string data = std::exchange(data_, {});
    if (!data.empty()) listener_(name, std::string_view(data).substr(0, data.size() - 1));
    return;
  }
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(line.size(), field.size() + 1));
  if (value.starts_with(' ')) value.remove_prefix(1);
  if (field == "event") name_ = value;
  if (field == "id") id_ = value;
  if (field == "retry") std::from_chars(value.begin(), value.end(), retry_);
  if (field == "data") check_size(data_.append(value).append("\n").size(), largest_);
}

}  // namespace hone
