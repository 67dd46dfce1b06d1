#include "action/inspect.hpp"

#include "action/failures.hpp"
#include "action/worker_process.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::action {
namespace {

constexpr uint32_t only_call = 1;
constexpr size_t largest_bundle = 20'000'000;
constexpr size_t largest_manifest = 8'000'000;

class Inspection {
 public:
  Inspection(const Bundle& bundle, const Limits& limits)
      : process_(
            *loop_, limits,
            {.frame = [this](Frame& frame) { receive(frame); }, .ended = [this] { fail(crash_failure()); }}) {
    process_.set_up("", {});
    process_.channel().send(FrameKind::inspect, only_call, {bundle.code, bundle.own_code});
    timer_.start(limits.time, [this, limits] { fail(time_failure(limits)); });
  }

  LoadedSkill await(const std::string& source) {
    io::run_until(*loop_, [&] { return manifest_ || failure_; });
    if (!manifest_) throw Error(ErrorCode::invalid_input, shortened(failure_->message, 500));
    return {.source = source, .manifest = parse_manifest(*manifest_), .bytecode = std::move(bytecode_)};
  }

 private:
  void receive(Frame& frame) {
    if (frame.kind == FrameKind::bytecode) {
      bytecode_ = frame.fields.next();
    } else if (frame.kind == FrameKind::result) {
      manifest_ = frame.fields.next();
    } else if (frame.kind == FrameKind::failure) {
      fail(read_failure(frame.fields));
    } else if (frame.kind == FrameKind::fetch || frame.kind == FrameKind::page) {
      fail({.message = "it makes a request as it loads, and only an action may"});
    }
  }

  void fail(Failure failure) {
    if (!failure_) failure_ = std::move(failure);
  }

  std::shared_ptr<io::Loop> loop_ = io::make_loop();
  WorkerProcess process_;
  io::Timer timer_{*loop_};
  std::string bytecode_;
  std::optional<std::string> manifest_;
  std::optional<Failure> failure_;
};

}  // namespace

LoadedSkill inspect_bundle(const std::string& source, const Bundle& bundle) {
  Limits limits = limits_from_environment();
  limits.body_bytes = largest_manifest;
  try {
    if (bundle.code.size() > largest_bundle)
      throw Error(ErrorCode::invalid_input,
                  formatted("its code is over the limit of {}", size_text(largest_bundle)));
    return Inspection(bundle, limits).await(source);
  } catch (const Error& error) {
    throw Error(error.code(), formatted("cannot load {}: {}", display_path(source), error.what()),
                error.hint());
  }
}

}  // namespace hone::action
