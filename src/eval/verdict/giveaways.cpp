#include "eval/verdict/giveaways.hpp"

#include "support/files.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::eval {
namespace {

// Letter case and line breaks hide nothing from an agent.
std::string plain(std::string_view text) {
  return fold_case(join(split(text, " \t\r\n"), " "));
}

// Not as part of a longer word or number: 2024 does not give away 4.
bool has_whole(std::string_view text, std::string_view part) {
  if (part.empty()) return false;
  for (size_t start = text.find(part); start != std::string_view::npos; start = text.find(part, start + 1)) {
    const size_t end = start + part.size();
    const bool joins_left = start > 0 && is_alphanumeric(text[start - 1]) && is_alphanumeric(part.front());
    const bool joins_right = end < text.size() && is_alphanumeric(text[end]) && is_alphanumeric(part.back());
    if (!joins_left && !joins_right) return true;
  }
  return false;
}

// The words of a pattern such as (?i)\bparis\b. Empty for one that asks for a form rather than an answer.
std::string_view words_of_pattern(std::string_view pattern) {
  static const Regex literal(R"(\A(?:\(\?[a-z]+\))?(?:\\b)?([^\\^$.|?*+()\[\]{}]+)(?:\\b)?\z)");
  const std::optional<Match> match = literal.find(pattern);
  return match ? match->groups[0].in(pattern) : "";
}

class Finder {
 public:
  explicit Finder(const Case& subject) : subject_(subject) {
    for (const Check& gate : subject.gates) look_at(gate, gate.turn);
    for (size_t turn = 1; turn <= subject.turns.size(); ++turn)
      if (const auto& condition = subject.turns[turn - 1].condition) look_at(*condition, turn);
    for (const Judge& judge : subject.judges) {
      for (const Check& rule : judge.success) look_at(rule, rule.turn);
      look_for(judge.reference, 0);
    }
  }

  const std::vector<std::string_view>& found() const { return found_; }

 private:
  void look_at(const Check& check, size_t turn) {
    using enum Check::Kind;
    if (check.kind != contains && check.kind != equals && check.kind != matches) return;
    for (const auto* wanted : {&check.all, &check.any}) {
      for (const std::string& text : *wanted)
        look_for(check.kind == matches ? words_of_pattern(text) : text, turn);
    }
  }

  // Only the message that is being answered counts: to recall an earlier one is a fair test. Turn 0 is the
  // last.
  void look_for(std::string_view answer, size_t turn) {
    if (turn > subject_.turns.size() || is_one_of(answer, found_)) return;
    const Turn& asking = turn == 0 ? subject_.turns.back() : subject_.turns[turn - 1];
    if (has_whole(plain(asking.content), plain(answer))) found_.push_back(answer);
  }

  const Case& subject_;
  std::vector<std::string_view> found_;
};

// The start of the file, if the text is written there with escapes or over several lines.
Span place_of(const Case& subject, std::string_view answer, std::string_view source) {
  const size_t prompt = find_text(source, subject.prompt().substr(0, subject.prompt().find_first_of("\"\n")));
  const size_t start = source.find(answer, prompt == std::string_view::npos ? 0 : prompt);
  if (start == std::string_view::npos) return {};
  SpanFinder finder(source);
  return safe_span(finder, source, {.begin = start, .end = start + answer.size()});
}

}  // namespace

std::vector<Diagnostic> find_giveaways(std::span<const Case> cases) {
  std::vector<Diagnostic> warnings;
  std::map<Path, std::string> sources;
  for (const Case& subject : cases) {
    const Finder finder(subject);
    if (finder.found().empty()) continue;
    std::vector<std::string> quoted;
    for (const std::string_view answer : finder.found())
      quoted.push_back(formatted("`{}`", shortened(answer, 40)));
    const auto [source, is_new] = sources.try_emplace(subject.file);
    if (is_new) source->second = read_file(subject.file);
    warnings.push_back(
        {.level = Level::warn,
         .path = subject.file,
         .span = place_of(subject, finder.found()[0], source->second),
         .message =
             formatted("the prompt of `{}` gives away what is expected: {}", subject.id, join(quoted, ", ")),
         .hint =
             "repeating the question would pass that check; check for something that must be worked out"});
  }
  return warnings;
}

}  // namespace hone::eval
