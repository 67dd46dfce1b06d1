#include "bundle/action_flags.hpp"

#include "support/format.hpp"
#include "support/text.hpp"

namespace hone {
namespace {

// Those that Node finds without the `node:` prefix.
constexpr std::string_view node_modules =
    "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns "
    "domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring "
    "readline repl stream string_decoder timers tls tty url util v8 vm wasi worker_threads zlib";

}  // namespace

std::vector<std::string> sandbox_flags() {
  std::vector<std::string> flags = {"--platform=browser",    "--conditions=worker,module", "--target=es2023",
                                    "--legal-comments=none", "--external:node:*",          "--external:zod"};
  // esbuild leaves a `require` of one of those to a function of that name, and the worker has one that
  // explains.
  flags.emplace_back(R"(--banner:js=var require = globalThis[Symbol.for("hone.require")];)");
  for (const std::string_view name : split(node_modules, " "))
    flags.push_back(formatted("--external:{}", name));
  for (const std::string_view name : action_sdk_names) flags.push_back(formatted("--external:{}", name));
  return flags;
}

}  // namespace hone
