#include "bundle/esbuild_packet.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace hone::esbuild {
namespace {

enum class Tag : char { null, boolean, number, text, bytes, array, object };

void append_tag(std::string& bytes, Tag tag) {
  bytes += static_cast<char>(tag);
}

void append_text(std::string& bytes, std::string_view text) {
  append_number(bytes, text.size());
  bytes += text;
}

std::string_view take_bytes(std::string_view& bytes, size_t count) {
  if (count > bytes.size()) throw Error(ErrorCode::internal, "esbuild sent a packet that ends too soon");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::string take_text(std::string_view& bytes) {
  const uint32_t length = take_number(bytes);
  return std::string(take_bytes(bytes, length));
}

}  // namespace

void append_number(std::string& bytes, size_t number) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
}

void append_value(std::string& bytes, const nlohmann::json& value) {
  if (value.is_boolean()) {
    append_tag(bytes, Tag::boolean);
    bytes += value.get<bool>() ? '\1' : '\0';
  } else if (value.is_number()) {
    append_tag(bytes, Tag::number);
    append_number(bytes, value.get<size_t>());
  } else if (value.is_string()) {
    append_tag(bytes, Tag::text);
    append_text(bytes, value.get_ref<const std::string&>());
  } else if (value.is_binary()) {
    append_tag(bytes, Tag::bytes);
    append_number(bytes, value.get_binary().size());
    bytes.append(value.get_binary().begin(), value.get_binary().end());
  } else if (value.is_structured()) {
    append_tag(bytes, value.is_array() ? Tag::array : Tag::object);
    append_number(bytes, value.size());
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (value.is_object()) append_text(bytes, item.key());
      append_value(bytes, *item);
    }
  } else {
    append_tag(bytes, Tag::null);
  }
}

uint32_t take_number(std::string_view& bytes) {
  uint32_t number = 0;
  for (unsigned shift = 0; const char byte : take_bytes(bytes, 4)) {
    number |= static_cast<uint32_t>(static_cast<unsigned char>(byte)) << shift;
    shift += 8;
  }
  return number;
}

nlohmann::json take_value(std::string_view& bytes) {
  const auto tag = static_cast<Tag>(take_bytes(bytes, 1)[0]);
  if (tag == Tag::null) return nullptr;
  if (tag == Tag::boolean) return take_bytes(bytes, 1)[0] != 0;
  if (tag == Tag::number) return take_number(bytes);
  if (tag == Tag::text || tag == Tag::bytes) return take_text(bytes);

  nlohmann::json collection = tag == Tag::array ? nlohmann::json::array() : nlohmann::json::object();
  for (uint32_t remaining = take_number(bytes); remaining > 0; --remaining) {
    if (tag == Tag::array) {
      collection.push_back(take_value(bytes));
    } else {
      std::string key = take_text(bytes);
      collection[std::move(key)] = take_value(bytes);
    }
  }
  return collection;
}

}  // namespace hone::esbuild
