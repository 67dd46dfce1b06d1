#include "agent/engines.hpp"

#include "agent/adapters/adapters.hpp"
#include "agent/builtin/engine.hpp"
#include "agent/custom/engine.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

struct Maker {
  std::string_view name;
  std::string_view aliases;
  std::unique_ptr<Engine> (*open)(const EngineSettings&);
};

constexpr Maker makers[] = {{"hone", "", open_builtin_engine},
                            {"claude_code", "claude-code", open_claude_code},
                            {"codex", "", open_codex},
                            {"opencode", "", open_opencode},
                            {"qwen_code", "qwen-code qwen", open_qwen_code},
                            {"qodercli", "qoder qoder-cli", open_qoder}};

constexpr auto names = [] {
  std::array<std::string_view, std::size(makers)> all;
  std::ranges::transform(makers, all.begin(), &Maker::name);
  return all;
}();

const Maker* find_maker(std::string_view name) {
  const auto* found = std::ranges::find_if(makers, [&](const Maker& maker) {
    return maker.name == name || is_one_of(name, split(maker.aliases, " "));
  });
  return found == std::end(makers) ? nullptr : found;
}

}  // namespace

std::span<const std::string_view> engine_names() {
  return names;
}

std::string canonical_engine_name(std::string_view name) {
  const Maker* maker = find_maker(name);
  return std::string(maker != nullptr ? maker->name : name);
}

std::unique_ptr<Engine> open_engine(const EngineSettings& settings) {
  if (const Maker* maker = find_maker(settings.name)) return maker->open(settings);
  if (settings.custom) return open_custom_engine(settings);
  throw Error(ErrorCode::usage, formatted("there is no engine `{}`", settings.name),
              suggestion(settings.name, names));
}

}  // namespace hone::agent
