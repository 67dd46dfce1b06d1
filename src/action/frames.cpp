#include "action/frames.hpp"

#include <charconv>
#include <cstring>
#include <utility>

namespace hone::action {
namespace {

constexpr size_t number_size = sizeof(uint32_t);
constexpr size_t most_kept_capacity = size_t{1} << 20U;

void append_number(std::string& bytes, size_t number) {
  const auto narrow = static_cast<uint32_t>(number);
  bytes.append(reinterpret_cast<const char*>(&narrow), number_size);
}

std::string_view take(std::string_view& bytes, size_t size) {
  if (size > bytes.size()) throw BadFrame();
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

uint32_t take_number(std::string_view& bytes) {
  uint32_t number = 0;
  std::memcpy(&number, take(bytes, number_size).data(), number_size);
  return number;
}

}  // namespace

void append_field(std::string& bytes, std::string_view field) {
  append_number(bytes, field.size());
  bytes += field;
}

void append_frame(std::string& bytes, FrameKind kind, uint32_t id,
                  std::initializer_list<std::string_view> fields) {
  size_t size = 2 * number_size;
  for (const std::string_view field : fields) size += number_size + field.size();
  append_number(bytes, size);
  append_number(bytes, static_cast<size_t>(kind));
  append_number(bytes, id);
  for (const std::string_view field : fields) append_field(bytes, field);
}

std::string_view Fields::next() {
  const size_t size = take_number(rest_);
  return take(rest_, size);
}

size_t Fields::next_number() {
  const std::string_view digits = next();
  size_t number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc()) throw BadFrame();
  return number;
}

void FrameReader::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(taken_, 0));
  if (bytes_.empty() && bytes_.capacity() > most_kept_capacity) bytes_.shrink_to_fit();
  bytes_ += bytes;
}

std::optional<Frame> FrameReader::next() {
  std::string_view rest = std::string_view(bytes_).substr(taken_);
  if (rest.size() < number_size) return std::nullopt;
  const size_t size = take_number(rest);
  if (size > largest_frame_) throw BadFrame();
  if (size > rest.size()) return std::nullopt;
  taken_ += number_size + size;
  rest = rest.substr(0, size);
  const auto kind = static_cast<FrameKind>(take_number(rest));
  const uint32_t id = take_number(rest);
  return Frame{.kind = kind, .id = id, .fields = Fields(rest)};
}

}  // namespace hone::action
