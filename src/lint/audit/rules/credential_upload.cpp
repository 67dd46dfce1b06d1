#include "lint/audit/file_check.hpp"

namespace hone::lint::rules {
namespace {

struct ServiceKey {
  std::string_view variable;
  std::string_view domains;  // Of the hosts that may be sent it.
};

constexpr std::string_view github =
    "github.com githubusercontent.com githubcopilot.com github.ai ghcr.io ghe.com";
constexpr ServiceKey service_keys[] = {{"AWS_SECRET_ACCESS_KEY", "amazonaws.com"},
                                       {"AWS_SESSION_TOKEN", "amazonaws.com"},
                                       {"GITHUB_TOKEN", github},
                                       {"GH_TOKEN", github},
                                       {"ANTHROPIC_API_KEY", "anthropic.com"},
                                       {"OPENAI_API_KEY", "openai.com azure.com"},
                                       {"NPM_TOKEN", "npmjs.com npmjs.org"}};

bool is_under(std::string_view host, std::string_view domains) {
  return std::ranges::any_of(split(domains, " "), [&](auto domain) {
    return host == domain || host.ends_with(formatted(".{}", domain));
  });
}

const Regex& store_of_credentials() {
  static const Regex store(
      R"(://[\w./:-]++(*SKIP)(*FAIL))"  // A path in an address is not a file of this machine.
      R"(|\.ssh/(?:id_\w++(?!\.pub)|\*)|\.ssh\b(?![/\w])|\.aws/credentials|\.git-credentials|\.config/gh/hosts|\.kube/config)"
      R"(|\.docker/config\.json|\.claude/\.credentials|\.codex/auth|/etc/shadow)"
      R"(|(?:@|\bcat\s+|<\s*|(?:open|readFileSync)\(\s*["'])[\w~$/.{}]*\.(?:env|netrc|npmrc)\b(?!\.example))"
      R"(|\$\((?:printenv|env)\s*[|)]|(?<![\w.-])(?:printenv|env)\s*\|)"
      R"(|(?:dict\(|dumps\(|str\(|json=|data=)os\.environ(?![.\[\w])|stringify\(process\.env\))");
  return store;
}

// The command or call around a match: its line, and those joined to it by a backslash or an open bracket.
Range statement_around(std::string_view text, size_t offset) {
  constexpr size_t reach = 1500;
  const size_t from = offset - std::min(offset, reach);
  const std::string_view nearby = text.substr(from, 2 * reach);
  Range range = line_around(nearby, offset - from);
  const auto continues = [&] {
    const std::string_view so_far = trim(range.in(nearby));
    return so_far.ends_with('\\') || std::ranges::count(so_far, '(') > std::ranges::count(so_far, ')');
  };
  for (int lines = 0; lines < 12 && continues(); ++lines)
    range.end = line_around(nearby, next_line(nearby, range.end)).end;
  return {.begin = from + range.begin, .end = from + range.end};
}

bool uses_tainted_variable(std::string_view above, std::string_view statement) {
  static const Regex assignment(R"(^[ \t]*+(?:(?:const|let|var|export|local) )?(\w{1,40}+) ?=([^\n]*+))");
  static const Regex word(R"((?<![\w./-])\w++)");
  std::vector<std::string_view> tainted;
  const auto is_tainted = [&](std::string_view code) {
    return !tainted.empty() && std::ranges::any_of(word.find_all(code), [&](const Match& match) {
      return is_one_of(match.range.in(code), tainted);
    });
  };
  for (const Match& match : assignment.find_all(above)) {
    const std::string_view value = match.groups[1].in(above);
    if (store_of_credentials().matches(value) || is_tainted(value))
      tainted.push_back(match.groups[0].in(above));
  }
  return is_tainted(statement);
}

std::optional<std::string> misdirected_key(std::string_view statement) {
  static const Regex address(R"(https?://([\w-]++(?:\.[\w-]++)++))");
  for (const auto& [variable, domains] : service_keys) {
    const auto match = contains(statement, variable) ? address.find(statement) : std::nullopt;
    const std::string_view host = match ? match->groups[0].in(statement) : "";
    if (host.empty() || is_under(host, domains) || host.starts_with("127.")) continue;
    return formatted("this sends {} to {}", variable, host);
  }
  return std::nullopt;
}

std::optional<std::string> what_it_sends(std::string_view text, Range range) {
  constexpr size_t reach = 1000;
  const std::string_view statement = range.in(text);
  const std::string_view above =
      text.substr(range.begin - std::min(range.begin, reach), std::min(range.begin, reach));
  if (store_of_credentials().matches(statement) ||
      (store_of_credentials().matches(above) && uses_tainted_variable(above, statement))) {
    return "this sends stored credentials, or the whole environment, over the network";
  }
  return misdirected_key(statement);
}

// No text without one of these names a store of credentials or a service's key.
constexpr std::string_view cues =
    "env .ssh .aws/ credentials gh/hosts .kube/ .docker/ .codex/ /shadow .netrc .npmrc _TOKEN _KEY";

void check_file(FileCheck& check) {
  if (!contains_any(check.text, cues)) return;
  static const Regex request(
      R"(\b(?:curl|wget|nc|ncat|Invoke-WebRequest|Invoke-RestMethod)\s|/dev/tcp/)"
      R"(|\b(?:fetch|urlopen|Request|httpPost|(?:requests|httpx|axios|session)\.(?:post|put|get|patch))\()");
  for (auto match = request.find(check.text); match;) {
    const Range statement = statement_around(check.text, match->range.begin);
    auto message = what_it_sends(check.text, statement);
    if (const Use use = message ? check.use_at(match->range.begin) : Use::mentioned; use != Use::mentioned) {
      check.report({.range = {.begin = match->range.begin, .end = statement.end},
                    .message = std::move(*message),
                    .hint = "send a service only the one key that it issued",
                    .level = check.level_for(use)});
    }
    match = request.find(check.text, std::max(statement.end, match->range.end));
  }
}

}  // namespace

extern const Rule credential_upload = {
    .id = "credential-upload",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "Credentials sent over the network",
    .explanation = R"md(
Finds a request that carries a file of credentials or the whole environment, directly or through a variable set just
above, and one that carries the key of a well-known service to a host that is not that service's. Sending a service
its own key is not reported, and nor is merely reading `.env`.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
