#include "support/secrets.hpp"

#include <array>
#include <bitset>
#include <mutex>

#include "support/regex.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

constexpr size_t longest_credential = 6000;

enum class Form : uint8_t { token, private_key, web_token, address, assignment };

struct Pattern {
  std::string_view description;
  std::string_view cues;        // Separated by spaces. No text without one of them can match.
  std::string_view expression;  // Its one group is the secret part.
  Form form = Form::token;
};

constexpr Pattern patterns[] = {
    {"an AWS access key", "AKIA ASIA", R"(\b(?:AKIA|ASIA)([A-Z0-9]{16})\b)"},
    {"a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
     R"(\b(?:gh[pousr]_|github_pat_)(\w{36,255}+))"},
    {"a GitLab token", "glpat-", R"(\bglpat-([\w-]{20,255}+))"},
    {"a Slack token", "xox", R"(\bxox[abeprs]-(\d{8,14}-[\w-]{16,255}+))"},
    {"a Slack webhook", "/services/T", R"(hooks\.slack\.com/services/T\w{6,14}/B\w{6,14}/(\w{20,64}+))"},
    {"an Anthropic key", "sk-ant-", R"(\bsk-ant-[a-z]{3,5}\d\d-([\w-]{32,255}+))"},
    {"an OpenAI key", "sk-", R"(\bsk-(?|(?:proj|svcacct|admin)-([\w-]{32,255}+)|([A-Za-z0-9]{40,64}+)\b))"},
    {"a Stripe key", "k_live_", R"(\b[sr]k_live_([A-Za-z0-9]{20,255}+))"},
    {"a Google API key", "AIza", R"(\bAIza([\w-]{35})(?![\w-]))"},
    {"an npm, PyPI or Hugging Face token", "npm_ hf_ pypi-AgE",
     R"(\b(?|(?:npm|hf)_([A-Za-z0-9]{34,36})\b|pypi-(AgE[\w-]{50,400}+)))"},
    {"a private key", "PRIVATE",
     R"(-----BEGIN [A-Z ]{0,16}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr]|["'+,]|[A-Z][\w-]{3,12}: [^\n]{0,80}){0,64}+)"
     R"(([A-Za-z0-9+/]{40}[A-Za-z0-9+/=\s\\]*+))",
     Form::private_key},
    {"a signed web token", "eyJ", R"(\beyJ([\w-]{10,600}+\.eyJ[\w-]{10,4000}+\.[\w-]{20,800}+))",
     Form::web_token},
    {"a password in an address", "@", R"(://[^\s:/@'"`]{0,64}+:([^\s/@'"`]{3,128}+)@)", Form::address},
    {"what looks like a credential", ": =",
     // It starts at the sign, which is much rarer than the first letters of the names.
     R"([:=](?=[ \t]{0,4}+["']?+([\w+/=!@#%^&*-]{16,255}+)(?![(.])))"
     R"((?<=(?:[kK]ey|KEY|[sS]ecret|SECRET|[tT]oken|TOKEN|[pP]assword|PASSWORD)["']?[ \t]{0,4}[:=]))",
     Form::assignment},
};

struct Candidate {
  const Pattern* pattern;
  Range range;
  Range value;
};

// Compiled when a text first has one of its cues, which for most patterns is never.
const Regex& regex_of(const Pattern& pattern) {
  static std::array<std::once_flag, std::size(patterns)> once;
  static std::array<std::optional<Regex>, std::size(patterns)> compiled;
  const auto index = static_cast<size_t>(&pattern - patterns);
  std::call_once(once[index], [&] { compiled[index].emplace(pattern.expression); });
  return *compiled[index];
}

// In order of position. Separate searches are many times faster than one for all the patterns.
std::vector<Candidate> find_candidates(std::string_view text) {
  std::vector<Candidate> candidates;
  for (const Pattern& pattern : patterns) {
    if (!contains_any(text, pattern.cues)) continue;
    const bool has_prefix = pattern.form != Form::assignment && pattern.form != Form::address;
    for (const Match& match : regex_of(pattern).find_all(text)) {
      candidates.push_back({.pattern = &pattern,
                            .range = has_prefix ? match.range : match.groups[0],
                            .value = match.groups[0]});
    }
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) { return candidate.range.begin; });
  return candidates;
}

// Every form has a long run without spaces, which most lines lack. This spares compiling the patterns.
bool may_hold_secret(std::string_view text) {
  size_t run = 0;
  const auto ends_long_run = [&](char byte) { return (run = byte > ' ' && byte != '`' ? run + 1 : 0) == 16; };
  return std::ranges::any_of(text, ends_long_run) || contains(text, "://");
}

// Random text keeps changing between digits, small letters and capitals; words and names do not.
bool looks_random(std::string_view value) {
  const auto class_of = [](char byte) { return (is_digit(byte) ? 1 : 0) + (is_upper(byte) ? 2 : 0); };
  size_t changes = 0;
  for (size_t at = 1; at < value.size(); ++at)
    changes += class_of(value[at]) != class_of(value[at - 1]) ? 1 : 0;
  return changes * 3 >= value.size() && std::ranges::any_of(value, is_digit);
}

// "apiKey", "client_secret" and "BOT_TOKEN" name credentials; "sort_key" and "pageToken" do not, and a bare
// "token" is as often a cursor or a part of a public link.
bool names_credential(std::string_view before) {
  static const Regex name(
      R"((?:_TOKEN|(?i:(?:api|access|secret|private|auth|account|signing|master)[_-]?key|secret|password)"
      R"(|(?:api|access|auth|bearer|bot|refresh|session)[_-]?token))\W*+\z)");
  return name.matches(before);
}

void overwrite(std::string& text, Range range) {
  for (char& byte : std::span(text).subspan(range.begin, range.size())) {
    if (byte != '\n' && byte != '\r') byte = '*';
  }
}

bool is_real_host(std::string_view after) {
  const std::string host = lower_case(after.substr(0, after.find_first_of(":/ \n\"'`")));
  return contains(host, ".") && !host.starts_with("127.") && !is_placeholder_value(host + "-padding-0z9y");
}

bool is_real(const Candidate& candidate, std::string_view text) {
  const std::string_view value = candidate.value.in(text);
  const size_t lead = std::min<size_t>(candidate.range.begin, 40);
  switch (candidate.pattern->form) {
    case Form::private_key:
      return !is_placeholder_value(value.substr(value.size() / 2, 20));
    case Form::web_token:
      return !contains(value,
                       "eyJzdWIiOiIxMjM0NTY3ODkw");  // The sample on jwt.io, whose subject is 1234567890.
    case Form::address:
      return value.size() >= 8 && !is_placeholder_value(value) && std::ranges::any_of(value, is_digit) &&
             is_real_host(text.substr(candidate.value.end + 1, 255));
    case Form::assignment:
      return !is_placeholder_value(value) && looks_random(value) &&
             names_credential(text.substr(candidate.range.begin - lead, lead));
    default:
      return !is_placeholder_value(value);
  }
}

}  // namespace

bool is_placeholder_value(std::string_view value) {
  // "cgfzc3dvcm" is "password" in base64.
  constexpr std::string_view signs[] = {"example", "sample",   "placeholder", "your",     "xxxxx",
                                        "dummy",   "redacted", "changeme",    "password", "secret",
                                        "123456",  "abcdef",   "abc123",      "000000",   "cgfzc3dvcm",
                                        "***",     "${",       "{",           "<",        "["};
  const std::string lowered = lower_case(value);
  std::bitset<256> seen;
  for (const char byte : lowered) seen.set(static_cast<unsigned char>(byte));
  return seen.count() < 6 || value.starts_with('$') || lowered.starts_with("fake") ||
         lowered.starts_with("test") ||
         std::ranges::any_of(signs, [&](std::string_view sign) { return contains(lowered, sign); });
}

std::vector<Secret> find_secrets(std::string_view text) {
  std::vector<Secret> secrets;
  for (const Candidate& candidate : find_candidates(text)) {
    if (!is_real(candidate, text)) continue;
    const Form form = candidate.pattern->form;
    if (!secrets.empty() && secrets.back().range.end > candidate.range.begin) {
      if (secrets.back().is_certain || form == Form::assignment) continue;
      secrets.pop_back();
    }
    secrets.push_back({.range = candidate.range,
                       .description = candidate.pattern->description,
                       .is_certain = form != Form::assignment && form != Form::web_token});
  }
  return secrets;
}

std::string mask_secrets(std::string_view text) {
  std::string masked(text);
  if (!may_hold_secret(text)) return masked;
  for (const Candidate& candidate : find_candidates(text)) overwrite(masked, candidate.value);
  return masked;
}

std::string mask_real_secrets(std::string_view text) {
  std::string masked(text);
  for (const Secret& secret : find_secrets(text)) overwrite(masked, secret.range);
  return masked;
}

std::string shortened(std::string_view text, size_t characters) {
  const std::string masked = mask_secrets(text.substr(0, longest_credential));
  size_t end = 0;
  for (; characters > 0 && end < masked.size() && masked[end] != '\n' && masked[end] != '\r'; --characters) {
    next_character(masked, end);
  }
  return masked.substr(0, end) + (end < text.size() ? "…" : "");
}

Span safe_span(SpanFinder& finder, std::string_view text, Range range) {
  // So wide that no credential is cut before it is recognised. Only a private key runs over several lines.
  constexpr size_t margin = longest_credential;
  Span span = finder.find(range);
  const size_t begin = std::min(range.begin, text.size());
  const std::string_view nearby =
      text.substr(begin - std::min(begin, margin), std::min(begin, margin) + margin);
  const std::string_view searched =
      contains(nearby, "PRIVATE KEY") ? nearby : line_around(nearby, std::min(begin, margin)).in(nearby);
  const std::string masked = mask_secrets(searched);
  if (masked == searched) return span;

  const size_t offset = begin - range_of(searched, text).begin;
  Span shown = SpanFinder(masked).find({.begin = offset, .end = offset + range.size()});
  shown.line = span.line;
  shown.column = span.column;
  shown.end_column = span.end_column;
  return shown;
}

}  // namespace hone
