#include "cli/install_input.hpp"

#include "cli/diagnostic_text.hpp"
#include "cli/picker.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

// One line at the foot of the terminal, which each report overwrites.
class ProgressLine {
 public:
  explicit ProgressLine(Stream& screen) : screen_(screen) {}

  void show(std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (!screen_.is_terminal() || variable("TERM") == "dumb") return;
    if (text.empty() ? !is_shown_ : is_shown_ && now - last_ < std::chrono::milliseconds(50)) return;
    // The cursor goes back and the erasing stays buffered, so whatever is written next starts on a clean
    // line.
    screen_.write(fitted(text) + "\r");
    screen_.flush();
    is_shown_ = !text.empty();
    if (is_shown_) screen_.write("\x1B[K");
    last_ = now;
  }

 private:
  Stream& screen_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace

Flag global_flag() {
  return {.name = "global", .help = "In your home folder, for every project", .letter = 'g'};
}

Flag project_flag() {
  return {.name = "project", .help = "In this project, which is the default", .letter = 'p'};
}

Flag agent_flag(std::string_view help) {
  return {.name = "agent", .help = help, .takes = Takes::words, .value_name = "ID...", .letter = 'a'};
}

Flag skill_flag(std::string_view help) {
  return {.name = "skill", .help = help, .takes = Takes::words, .value_name = "NAME...", .letter = 's'};
}

Flag yes_flag() {
  return {.name = "yes", .help = "Ask nothing", .letter = 'y'};
}

Flag force_flag() {
  return {.name = "force", .help = "Go over hand-made or edited folders too, after a backup"};
}

Flag dry_run_flag() {
  return {.name = "dry-run", .help = "Say what would happen, and write nothing"};
}

Flag offline_flag() {
  return {.name = "offline", .help = "Use only the cache"};
}

Flag accept_risk_flag() {
  return {.name = "accept-risk", .help = "Go on despite serious findings of the audit"};
}

Flag full_depth_flag() {
  return {.name = "full-depth", .help = "Look for skills everywhere in the source"};
}

bool is_global(const Arguments& arguments) {
  if (arguments.has("global") && arguments.has("project"))
    throw Error(ErrorCode::usage, "`--global` and `--project` exclude each other", "run it once for each");
  return arguments.has("global");
}

bool may_ask(const Arguments& arguments, const Console& console) {
  return !arguments.has("yes") && !arguments.has("all") && can_ask(console);
}

install::FetchOptions fetch_options(const Arguments& arguments) {
  return {.offline = arguments.has("offline"), .read_only = arguments.has("dry-run")};
}

install::Observer console_observer(Console& console) {
  return {.progress = [line = ProgressLine(console.err)](std::string_view text) mutable { line.show(text); },
          .warn =
              [&console](std::string_view text) {
                console.warn(text);
                console.flush();
              },
          .skipped = [&console](const Diagnostic& diagnostic) { write_diagnostic(console.err, diagnostic); }};
}

std::vector<install::Offer> OpenSource::public_offers() const {
  return install::select_offers(offers, {{"*"}});
}

OpenSource open_source(const Arguments& arguments, install::Fetcher& fetcher) {
  OpenSource opened{.source = install::parse_source(arguments.operands[0])};
  const install::Source& source = opened.source;
  opened.snapshot = fetcher.open(source, {.may_be_stale = true});
  opened.offers =
      install::find_offers(*opened.snapshot, source, arguments.has("full-depth"), fetcher.observer);
  opened.named.assign(arguments.values("skill").begin(), arguments.values("skill").end());
  if (!source.skill.empty()) opened.named.push_back(source.skill);
  if (opened.named.empty() ? opened.public_offers().empty() : opened.offers.empty()) {
    throw Error(ErrorCode::not_found,
                formatted("found no skills in {}", install::shown_path(source, source.folder)),
                "a skill is a folder with a SKILL.md that has a name and a description");
  }
  return opened;
}

}  // namespace hone::cli
