#pragma once

#include <chrono>
#include <cstddef>

// docs/serve.md states each of these, and those of GraphQL in graphql/limits.ts.
namespace hone::gateway {

inline constexpr size_t most_header_bytes = 16'000;
inline constexpr size_t most_body_bytes = 4'000'000;
// Of all the requests in flight. Past it, only small bodies are taken.
inline constexpr size_t most_held_bytes = 256'000'000;
inline constexpr size_t small_body_bytes = 16'000;

inline constexpr size_t most_connections = 8192;
inline constexpr size_t most_streams = 512;
inline constexpr size_t most_calls = 4096;
// Lower, so that a skill that hangs leaves room for the others.
inline constexpr size_t most_calls_of_a_skill = 2048;

inline constexpr std::chrono::seconds header_time{10};
inline constexpr std::chrono::seconds transfer_time{30};  // For a body to arrive, or a response to be read.
inline constexpr std::chrono::seconds idle_time{75};

}  // namespace hone::gateway
