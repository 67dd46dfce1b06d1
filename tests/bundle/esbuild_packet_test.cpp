#include "bundle/esbuild_packet.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace hone::esbuild {
namespace {

std::string sample_packet() {
  std::string bytes;
  append_value(bytes, nlohmann::json::parse(R"({"key": 70000, "list": [true, null, "表", {}]})"));
  return bytes;
}

TEST(EsbuildPacket, ReadsBackWhatWasWritten) {
  const std::string packet = sample_packet();
  std::string_view bytes = packet;
  EXPECT_EQ(take_value(bytes).dump(), R"({"key":70000,"list":[true,null,"表",{}]})");
  EXPECT_TRUE(bytes.empty());
}

TEST(EsbuildPacket, RefusesOneCutAtAnyByte) {
  const std::string packet = sample_packet();
  for (size_t size = 0; size < packet.size(); ++size) {
    std::string_view bytes = std::string_view(packet).substr(0, size);
    EXPECT_THROW(take_value(bytes), Error);
  }
}

}  // namespace
}  // namespace hone::esbuild
