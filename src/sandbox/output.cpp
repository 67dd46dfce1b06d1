#include "sandbox/output.hpp"

#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::sandbox {

void BoundedText::append(std::string_view bytes) {
  received_ += bytes.size();
  kept_ += bytes;
  if (kept_.size() > 2 * limit_) kept_.erase(limit_ / 2, kept_.size() - limit_);
}

std::string BoundedText::text() const {
  if (!is_cut()) return kept_;
  size_t start_size = limit_ / 2;
  size_t end_offset = kept_.size() - (limit_ / 2);
  while (start_size > 0 && is_continuation_byte(kept_[start_size - 1])) --start_size;
  if (start_size > 0 && static_cast<unsigned char>(kept_[start_size - 1]) >= 0xC0U) --start_size;
  while (end_offset < kept_.size() && is_continuation_byte(kept_[end_offset])) ++end_offset;
  const std::string_view end = std::string_view(kept_).substr(end_offset);
  return formatted("{}\n[{} left out]\n{}", kept_.substr(0, start_size),
                   size_text(received_ - start_size - end.size()), end);
}

bool OutputCollector::add(std::string_view bytes, bool is_error) {
  received_ += bytes.size();
  if (is_error || !command_.on_output) {
    (is_error ? errors_ : output_).append(bytes);
  } else if (!command_.on_output(bytes)) {
    was_stopped_ = true;
  }
  if (is_error && command_.on_errors && !command_.on_errors(bytes)) was_stopped_ = true;
  if (received_ > flood_size) was_stopped_ = true;
  return !was_stopped_;
}

Result OutputCollector::result(int exit_code, bool timed_out) const {
  return {.exit_code = exit_code,
          .timed_out = timed_out,
          .was_stopped = was_stopped_,
          .is_cut = output_.is_cut() || errors_.is_cut(),
          .output = output_.text(),
          .errors = errors_.text()};
}

Result run_as(const Command& command, Launch launch) {
  launch.streams = Streams::separate;
  launch.input = command.input;
  OutputCollector collector(command);
  const Outcome outcome = Process(launch).follow(
      command.deadline,
      [&](std::string_view bytes, bool is_error) { return collector.add(bytes, is_error); });
  return collector.result(outcome.exit_code, outcome.timed_out);
}

}  // namespace hone::sandbox
