#include <charconv>
#include <numeric>
#include <set>

#include "eval/report/formats.hpp"
#include "eval/report/html_data.hpp"
#include "support/base64.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json_fields.hpp"
#include "support/sha256.hpp"
#include "support/template.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_page_bytes = 25'000'000;
constexpr size_t frame_bytes = 100'000;  // The markup, the script and the style.
constexpr size_t tag_bytes = 64;         // Around one block of data.

// With no "<" in it, no text can end its element.
std::string inline_json(const Json& value) {
  return replace_all(wire_text(value), "<", "\\u003c");
}

// How a content security policy names one script or style.
std::string policy_hash(std::string_view source) {
  const std::string digits = sha256(source);
  std::string bytes;
  for (size_t offset = 0; offset < digits.size(); offset += 2) {
    uint8_t byte = 0;
    std::from_chars(&digits[offset], &digits[offset + 2], byte, 16);
    bytes += static_cast<char>(byte);
  }
  return "sha256-" + base64_encode(bytes);
}

// The trials' indexes, with those first that a reader is most likely to open: for each case that went wrong,
// one trial of each arm and status; then the other trials that went wrong; then likewise the passes.
std::vector<size_t> by_interest(std::span<const Trial> trials) {
  const auto went_wrong = [](const Trial& trial) {
    return trial.status != Status::pass && trial.arm != without_skill;
  };
  std::set<std::string_view> troubled;
  for (const Trial& trial : trials) {
    if (went_wrong(trial)) troubled.insert(trial.case_id);
  }
  std::set<std::tuple<std::string_view, std::string_view, Status>> seen;
  std::vector<int> ranks;
  for (const Trial& trial : trials) {
    if (seen.emplace(trial.case_id, trial.arm, trial.status).second)
      ranks.push_back(troubled.contains(trial.case_id) ? 0 : 2);
    else
      ranks.push_back(went_wrong(trial) ? 1 : 3);
  }
  std::vector<size_t> order(trials.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) { return ranks[index]; });
  return order;
}

// The trials' details, each in an element of its own that the page parses only when it is opened.
class Blocks {
 public:
  // Adds a block for each trial in turn, until one would take the whole past `most_bytes`. Returns how many
  // trials it got through.
  size_t fill(std::string_view kind, std::span<const size_t> order, size_t most_bytes,
              const std::function<Json(size_t)>& make) {
    size_t done = 0;
    for (; done < order.size(); ++done) {
      throw_if_interrupted();
      const Json value = make(order[done]);
      if (value.is_null()) continue;
      std::string text = inline_json(value);
      if (bytes_ + text.size() + tag_bytes > most_bytes) break;
      bytes_ += text.size() + tag_bytes;
      list_.push_back({{"id", formatted("{}-{}", kind, order[done])}, {"json", std::move(text)}});
    }
    return done;
  }

  nlohmann::json take() { return std::move(list_); }

 private:
  nlohmann::json list_ = nlohmann::json::array();
  size_t bytes_ = 0;
};

size_t room_beside(const Json& overview, const Report& report) {
  const size_t taken = frame_bytes + inline_json(overview).size();
  if (taken > most_page_bytes) {
    throw Error(ErrorCode::limit,
                formatted("{} do not fit in an HTML report of {}", counted(report.trials.size(), "trial"),
                          size_text(most_page_bytes)),
                "report on one iteration at a time, or choose another format");
  }
  return most_page_bytes - taken;
}

}  // namespace

std::string html_report(const Report& report) {
  const Pooled pooled = pool(report);
  std::map<std::string_view, std::vector<std::string_view>> idle_checks;
  for (const IdleCheck& check : pooled.idle_checks) idle_checks[check.case_id].push_back(check.text);
  Json overview = page_overview(report, pooled);
  const size_t room = room_beside(overview, report);
  const std::vector<size_t> order = by_interest(report.trials);
  const Path home = report.home();

  // Results leave a third of the room, so that the first failures have their transcripts in any run.
  Blocks blocks;
  const size_t results = blocks.fill("result", order, room / 3 * 2, [&](size_t index) {
    return page_result(report.trials[index], idle_checks[report.trials[index].case_id]);
  });
  const size_t whole = blocks.fill("evidence", std::span(order).first(results), room,
                                   [&](size_t index) { return page_evidence(home, report.trials[index]); });
  overview["leftOut"] = {
      {"limit", most_page_bytes}, {"results", order.size() - results}, {"evidence", results - whole}};

  const std::string_view script = embedded_file("web/report/main.js");
  const std::string_view style = embedded_file("web/report/style.css");
  nlohmann::json values = {{"skill", overview["skill"].get<std::string>()},
                           {"script", script},
                           {"script_hash", policy_hash(script)},
                           {"style", style},
                           {"style_hash", policy_hash(style)},
                           {"overview", inline_json(overview)}};
  values["blocks"] = blocks.take();
  return render_template("web/report/index.html", values);
}

}  // namespace hone::eval
