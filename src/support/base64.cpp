#include "support/base64.hpp"

#include <boost/beast/core/detail/base64.hpp>

namespace hone {

namespace codec = boost::beast::detail::base64;

std::string base64_encode(std::string_view bytes) {
  std::string text(codec::encoded_size(bytes.size()), '\0');
  codec::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::optional<std::string> base64_decode(std::string_view text) {
  for (int padding = 0; padding < 2 && text.ends_with('='); ++padding) text.remove_suffix(1);
  std::string bytes(text.size(), '\0');
  const auto [written, read] = codec::decode(bytes.data(), text.data(), text.size());
  if (read != text.size() || read % 4 == 1) return std::nullopt;
  bytes.resize(written);
  return bytes;
}

}  // namespace hone
